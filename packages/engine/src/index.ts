/**
 * Renders Flux repositories, says who owns what, and diffs revisions. Drift is in `@plumbline/engine/drift`.
 *
 * @packageDocumentation
 */
export { defaultLimits, type Limits } from '@plumbline/kustomize';
export { diffRevisions, type DiffEntry, type DiffRequest } from './diff/diffRevisions';
export { ExternalError } from './ExternalError';
export type { AllowedSource } from './fetch/AllowList';
export type { Download, DownloadRequest, FetchedMirror, Fetcher } from './fetch/Fetcher';
export { NetworkFetcher, type FetchLimits, type NetworkOptions } from './fetch/NetworkFetcher';
export { detectEntries } from './flux/detectEntries';
export { GitRepository } from './git/GitRepository';
export type { Snapshot } from './git/Snapshot';
export type { HelmOptions } from './helm/HelmCommand';
export type { Release } from './helm/Release';
export { OwnershipIndex } from './ownership/OwnershipIndex';
export { ProblemError } from './ProblemError';
export type {
  ArtifactMapping,
  Capabilities,
  ClusterEntry,
  ClusterFacts,
  HolderFacts,
} from './render/ClusterEntry';
export { Renderer, type RendererOptions } from './render/Renderer';
export type {
  ApplyPolicy,
  ClusterRender,
  OwnerRender,
  RenderedObject,
  RepositoryRead,
} from './render/types';
export type { OpaqueValue, Tracked, TrackedObject } from './secrets/OpaqueValue';
export { conceal } from './secrets/tracked';

/** @internal */
export { authorizationFor, findAllowed, notAllowed } from './fetch/AllowList';
/** @internal */
export { persistWithGit } from './fetch/persistWithGit';
/** @internal */
export { entryAt } from './flux/detectEntries';
/** @internal */
export { withTextLabels } from './flux/labels';
/** @internal */
export type { Refs } from './git/RefListing';
/** @internal */
export { verifyClusters } from './verify/verifyClusters';
