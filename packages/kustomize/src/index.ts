/**
 * `kustomize build` in process, over a file tree. No I/O, and nothing of a repository is run.
 *
 * @packageDocumentation
 */
export { build } from './build';
export { BuildCache } from './BuildCache';
export type {
  BuildOutput,
  BuildRequest,
  BuiltObject,
  Location,
  Position,
  TraceStep,
} from './contract';
export type { FileTree, Remote, TreeEntry } from './FileTree';
export { defaultLimits, type Limits } from './limits';

/** @internal */
export { KUSTOMIZATION_FILE_NAMES } from './config/loadKustomization';
/** @internal */
export { fieldMergeKeys, isClusterScoped, isNamespaced } from './schema/kubernetes';
/** @internal */
export { parseLabelSelector } from './select/labelSelector';
/** @internal */
export { goJson } from './yaml/goJson';
/** @internal */
export { formatFloat } from './yaml/numbers';
/** @internal */
export { scalarStyle } from './yaml/scalarStyle';
/** @internal */
export { parseYaml11 } from './yaml/yaml11';
