/**
 * Real servers on loopback, for the tests and the demo. The programs come from PATH.
 *
 * @packageDocumentation
 */

export type { Backend, Probe } from './backend/Backend';
export { startBackend, type BackendOptions } from './backend/startBackend';
export { packageChart } from './charts/packageChart';
export { startChartRepository, type ChartRepository } from './charts/startChartRepository';
export type { ControlPlane } from './cluster/ControlPlane';
export type { ReconcileOptions } from './cluster/reconcile';
export type { Reconciliation } from './cluster/Reconciliation';
export { startControlPlane, type ControlPlaneOptions } from './cluster/startControlPlane';
export { TestRepository, type FileChanges } from './git/TestRepository';
export type { Gitea } from './gitea/Gitea';
export type { GiteaPullRequest, GiteaRepository } from './gitea/GiteaRepository';
export { startGitea } from './gitea/startGitea';
export type { Postgres } from './postgres/Postgres';
export { startPostgres } from './postgres/startPostgres';
export { waitFor } from './process/waitFor';
