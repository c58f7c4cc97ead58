import { hash } from 'node:crypto';
import { parseYaml11 } from '@plumbline/kustomize';
import { Json } from '@plumbline/model';
import { OpaqueValue, Tracked } from '../../../secrets/OpaqueValue';
import { fingerprint, mapLeaves, opaqueParts } from '../../../secrets/tracked';
import { readingsOf } from '../../postBuild/yamlScalar';
import { plain } from './format';

/*
 * A template writes text, in which nothing is opaque. So each opaque value has fragments by which it is found again in
 * the objects that are read from that text.
 */

/** A result that `sources` went into. `undefined` when an unknown one is no longer to be seen in it. */
export function derivedFrom(result: Json, sources: OpaqueValue[]): OpaqueValue | undefined {
  const text = plain(result);
  const fragments = sources.flatMap(source => source.revealFragments());
  const isIntact = fragments.length > 0 && fragments.every(fragment => text.includes(fragment));
  const unknown = sources.find(source => source.unknown)?.unknown;
  if (unknown && !isIntact) {
    return undefined;
  }
  return new OpaqueValue(result, {
    secret: sources.some(source => source.secret),
    unknown,
    version: sources.map(source => source.version).join('') || undefined,
    fragments: [...new Set(isIntact ? fragments : piecesOf(result))],
  });
}

/** Stands for what a call makes of an unknown value. It changes when anything of the call does. */
export function unknownResult(call: Tracked[]): OpaqueValue {
  return new OpaqueValue(`unknown-${hash('sha256', fingerprint(call)).slice(0, 10)}`, {
    secret: opaqueParts(call).some(source => source.secret),
    unknown: 'made from a value that is not known',
  });
}

/** Whatever YAML may make of the text of a value. */
function piecesOf(value: Json): string[] {
  const leaves = leavesOf(value);
  const lines = leaves.flatMap(leaf => leaf.split('\n')).flatMap(line => line.trim() || []);
  return [...lines.flatMap(readingsOf), ...leaves.flatMap(leaf => leavesOf(parsed(leaf)))].filter(
    Boolean,
  );
}

function leavesOf(value: Json): string[] {
  const leaves: string[] = [];
  mapLeaves(value, leaf => {
    leaves.push(leaf === null ? '' : plain(leaf as Json));
    return leaf;
  });
  return leaves;
}

function parsed(text: string): Json {
  try {
    return parseYaml11(text);
  } catch {
    return null;
  }
}
