import { FieldPath, JsonObject, Problem } from '@plumbline/model';
import type { BuildCache } from './BuildCache';
import { FileTree } from './FileTree';
import { Limits } from './limits';

/** Map keys and list positions. */
export type Position = readonly (string | number)[];

/** What to build. */
export interface BuildRequest {
  tree: FileTree;
  /** The folder to build, as a path in the tree. */
  directory: string;
  /**
   * Replaces the folder's own kustomization. It is given that file's known fields in their canonical spelling, or
   * `undefined` when the folder has none. What it leaves as it was keeps its line.
   */
  rewrite?(kustomization: JsonObject | undefined): JsonObject;
  /** Names a path of the tree in problems and locations. By default, the path itself. */
  displayPath?(path: string): string;
  /** What a secretGenerator sees of an env file. By default, its content. */
  secretEnvFile?(bytes: Uint8Array): Uint8Array;
  limits?: Partial<Limits>;
  /** Shares parsed files between builds. */
  cache?: BuildCache;
  /** Records what sets each field, for {@link BuiltObject.explain}. Slower. */
  trace?: boolean;
}

/** A line of a file, or a place in what {@link BuildRequest.rewrite} added, such as `['patches', 2, 'patch']`. */
export type Location = { file: string; line: number } | { rewritten: Position; lineOffset: number };

/** One thing that set a field. */
export interface TraceStep {
  /** `resource`, or the kustomization field at work: `configMapGenerator`, `patches`, `images`, `namespace`... */
  by: string;
  at: Location;
  /** Whether it removed the field. */
  removed?: boolean;
}

/** One object of a build's output. */
export interface BuiltObject {
  /** As `kustomize build` prints it. Parts may be shared with other builds, so never change it. */
  manifest: JsonObject;
  /** Where its document, or the generator entry that made it, starts. */
  declaredAt: Location;
  /** Its name without the hash suffix, when it was given one. */
  unhashedName?: string;
  /** Fields that hold all or part of a value copied out of a Secret's data, by a replacement or a var. */
  secretCopies: readonly Position[];
  /** Only with `trace`: what set the field or anything inside it, or removed it, oldest first. */
  explain?(field: FieldPath): TraceStep[];
}

/** A build that failed has an error among its problems, and no objects. Bad input never throws. */
export interface BuildOutput {
  objects: BuiltObject[];
  /** About how many maps, lists and scalars they have, in the unit of the `values` limit. */
  values?: number;
  problems: Problem[];
}
