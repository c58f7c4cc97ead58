/**
 * `kustomize build` in process, over a file tree. No I/O, and nothing of a repository is run.
 *
 * @packageDocumentation
 */
export { build } from './build';
export { BuildCache } from './BuildCache';
export { KUSTOMIZATION_FILE_NAMES } from './config/loadKustomization';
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
export { fieldMergeKeys, isClusterScoped, isNamespaced } from './schema/kubernetes';
export { goJson } from './yaml/goJson';
export { formatFloat } from './yaml/numbers';
export { scalarStyle } from './yaml/scalarStyle';
export { parseYaml11 } from './yaml/yaml11';
