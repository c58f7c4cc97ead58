import { describeRef, FieldPath, Json, objectKey } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { Declaration } from '../../render/Declaration';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isTrackedObject, listAt, valueAt } from '../../secrets/tracked';
import { OPERATOR } from './kinds';
import { ResourceSetSpec } from './resourceSetSpec';
import { unknownResult } from './template/opacity';
import { adler32 } from './template/textFunctions';

/** As in the operator. */
const MAX_PERMUTATIONS = 10_000;

/** What `inputs` is in one run of each template. */
export interface InputSet {
  values: TrackedObject;
  /** Where the input behind these keys is written. The holder is counted from the ResourceSet itself, which is 0. */
  placeOf(keys: string[]): { holder: number; path: FieldPath } | undefined;
}

/** The input sets of a ResourceSet, which is the first of `holders`, and of its Static providers. */
export function combineInputs(holders: Declaration[], spec: ResourceSetSpec): InputSet[] {
  const provided = holders.map((holder, index) => ({ holder, sets: inputsOf(holder, index) }));
  const { name, includeEmptyProviders } = spec.inputStrategy ?? {};
  if (name !== 'Permute') {
    return provided.flatMap(({ sets }) => sets);
  }
  const factors = provided.filter(({ sets }) => includeEmptyProviders || sets.length > 0);
  if (factors.reduce((count, { sets }) => count * sets.length, 1) > MAX_PERMUTATIONS) {
    const message = `Its inputs have more than ${MAX_PERMUTATIONS} permutations, which the operator refuses. Split the ResourceSet.`;
    throw new ProblemError('limit-exceeded', message);
  }
  const permutations = factors.reduce<Choice[][]>(
    (starts, { holder, sets }) =>
      starts.flatMap(start =>
        sets.map((set, index) => [...start, { key: keyOf(holder), index, set }]),
      ),
    [[]],
  );
  return factors.length === 0 ? [] : permutations.map(permuted);
}

type Choice = { key: string; index: number; set: InputSet };

function permuted(choices: Choice[]): InputSet {
  const id = adler32(choices.map(({ key, index }) => `${key}=${index}`).join('/'));
  return {
    values: { ...Object.fromEntries(choices.map(({ key, set }) => [key, set.values])), id },
    placeOf: ([first, ...keys]) => choices.findLast(({ key }) => key === first)?.set.placeOf(keys),
  };
}

/** A holder's name as a key that a template can write after a dot. */
function keyOf({ ref }: Declaration): string {
  const key = (ref.name.toLowerCase().match(/[a-z\d]+/g) ?? []).join('_');
  if (!key) {
    throw new ProblemError('invalid-spec', `${describeRef(ref)} needs a name to be permuted.`);
  }
  return key;
}

function inputsOf({ ref, manifest }: Declaration, holder: number): InputSet[] {
  const [name = '', namespace = ''] = ['name', 'namespace'].map(key =>
    valueAt(manifest, 'metadata', key),
  );
  const provider = { apiVersion: `${OPERATOR}/v1`, kind: ref.kind, name, namespace };
  const setAt = (path: (string | number)[], builtIn: TrackedObject): InputSet => {
    const written = valueAt(manifest, ...path);
    // The API server drops an input that is null.
    const entries = Object.entries(isTrackedObject(written) ? written : {})
      .filter(([, value]) => value !== null)
      .map(([key, value]) => [key, forTemplates(value)]);
    return {
      values: { ...Object.fromEntries(entries), ...builtIn },
      placeOf: keys =>
        keys.length > 0 && !Object.hasOwn(builtIn, keys[0])
          ? { holder, path: [...path, ...keys] }
          : undefined,
    };
  };
  if (holder === 0) {
    return listAt(manifest, 'spec', 'inputs').map((_, index) =>
      setAt(['spec', 'inputs', index], { provider }),
    );
  }
  // It is a checksum of the UID that the cluster gives the provider.
  const id = unknownResult(['id', objectKey(ref)]);
  return [setAt(['spec', 'defaultValues'], { provider, id })];
}

/** A copy, since a template may change it, in which whole numbers are integers. */
export function forTemplates(value: Tracked): Tracked {
  if (Array.isArray(value)) {
    return value.map(forTemplates);
  }
  if (isTrackedObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, forTemplates(item)]),
    );
  }
  if (value instanceof OpaqueValue) {
    const fragments = value.revealFragments();
    return new OpaqueValue(forTemplates(value.reveal()) as Json, { ...value, fragments });
  }
  return Number.isSafeInteger(value) ? BigInt(value as number) : value;
}
