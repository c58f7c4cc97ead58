/**
 * Compares a running cluster with what was applied to it.
 *
 * @packageDocumentation
 */
export type { ClusterConnection } from '../cluster/types';
export type { DriftReport, LiveOwnerStatus, ScannedFinding, UnsearchedKind } from './types';
export { detectDrift, type DriftRequest } from './detectDrift';
export { readClusterFacts, type FactsRequest } from './facts/readClusterFacts';
