/**
 * Renders Flux repositories, says who owns what, and diffs revisions. Drift is in `@plumbline/engine/drift`.
 *
 * @packageDocumentation
 */
export { defaultLimits, type Limits } from '@plumbline/kustomize';
export { diffRevisions, type DiffEntry, type DiffRequest } from './diff/diffRevisions';
export { ExternalError } from './ExternalError';
export { authorizationFor, findAllowed, notAllowed, type AllowedSource } from './fetch/AllowList';
export type { Download, DownloadRequest, FetchedMirror, Fetcher } from './fetch/Fetcher';
export { NetworkFetcher, type FetchLimits } from './fetch/NetworkFetcher';
export { persistWithGit } from './fetch/persistWithGit';
export { detectEntries, entryAt } from './flux/detectEntries';
export { withTextLabels } from './flux/labels';
export { GitRepository } from './git/GitRepository';
export type { Snapshot } from './git/Snapshot';
export { OwnershipIndex } from './ownership/OwnershipIndex';
export { ProblemError } from './ProblemError';
export type { ArtifactMapping, ClusterFacts } from './render/ClusterEntry';
export { Renderer } from './render/Renderer';
export type {
  ClusterEntry,
  ClusterRender,
  OriginStep,
  OwnerRender,
  RenderedObject,
  RepositoryRead,
} from './render/types';
export { conceal } from './secrets/tracked';
export { verifyClusters, type Mismatch, type Verification } from './verify/verifyClusters';
