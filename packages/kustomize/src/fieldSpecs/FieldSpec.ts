import { BuildError } from '../BuildError';
import { Place, placed } from '../config/Place';
import type { Location } from '../contract';
import { Gvk, matchesGvk } from '../resources/ids';

/** Says where in objects of some kind a transformer works. */
export interface FieldSpec extends Gvk {
  /** Such as `spec/template/metadata/labels`. */
  path: string;
  steps: readonly PathStep[];
  /** Whether the field is made where it is missing. */
  create: boolean;
  /** Where a repository declares it. */
  at?: Location;
}

/** One key of a field spec's path. */
export interface PathStep {
  text: string;
  key: string;
  /** Whether it is written as `key[]`. */
  isList: boolean;
}

type Written = Partial<Omit<FieldSpec, 'steps'>>;

/** Splits a path. A backslash keeps the delimiter after it, and a delimiter at the start means nothing. */
export function splitPath(path: string, delimiter: '/' | '.'): string[] {
  return (path.startsWith(delimiter) ? path.slice(1) : path)
    .split(delimiter === '/' ? /(?<!\\)\// : /(?<!\\)\./)
    .map(step => step.replaceAll(`\\${delimiter}`, delimiter));
}

/** Fills in what a field spec leaves out. */
export function fieldSpec(written: Written): FieldSpec {
  const { group = '', version = '', kind = '', path = '', create = false, at } = written;
  return { group, version, kind, path, steps: splitPath(path, '/').map(readStep), create, at };
}

function readStep(text: string): PathStep {
  const isList = text.endsWith('[]');
  return { text, key: (isList ? text.slice(0, -2) : text).trim(), isList };
}

/** The field specs of a list of settings. */
export function readFieldSpecs(written: readonly Written[] | undefined, place: Place): FieldSpec[] {
  return placed(written, place).map(([spec, { location }]) => fieldSpec({ ...spec, at: location }));
}

/**
 * Adds field specs to a list. One is left out if the list has its path already, for its kinds or for fewer:
 * the first to come wins, not the widest.
 */
export function mergeFieldSpecs(
  specs: readonly FieldSpec[],
  added: readonly FieldSpec[],
): readonly FieldSpec[] {
  const merged = [...specs];
  const byPath = Map.groupBy(specs, spec => spec.path);
  for (const spec of added) {
    const samePath = byPath.get(spec.path) ?? [];
    const present = samePath.find(other => matchesGvk(other, spec));
    if (!present) {
      merged.push(spec);
      byPath.set(spec.path, [...samePath, spec]);
    } else if (present.create !== spec.create) {
      throw new BuildError(
        'invalid-kustomization',
        `Two field specs for ${spec.path} disagree on create. Write create: ${(spec.at ? present : spec).create}.`,
        spec.at ?? present.at,
      );
    }
  }
  return merged;
}
