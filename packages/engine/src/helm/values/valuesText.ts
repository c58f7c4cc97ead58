import { parseYaml11 } from '@plumbline/kustomize';
import {
  getOwn,
  isJsonObject,
  Json,
  JsonObject,
  Problem,
  setOwn,
  stringifyJson,
} from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { isTrackedObject, reveal } from '../../secrets/tracked';

/** JSON allows these in a string, and YAML refuses them or takes them for line breaks. */
const NOT_YAML = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** A values file. The problem with a bad one names it as `what`, and quotes nothing of it. */
export function readValues(
  text: string,
  what: string,
  place: Pick<Problem, 'repository' | 'file' | 'line'> = {},
): JsonObject {
  let values: Json;
  try {
    values = parseYaml11(text.replace(/^\ufeff/, '')) ?? {};
  } catch (error) {
    const { message, line = 1 } = error as Error & { line?: number };
    const at = place.line === 1 ? { ...place, line } : place;
    throw new ProblemError('invalid-values', `${what} is not YAML. ${message}`, at);
  }
  if (!isJsonObject(values)) {
    throw new ProblemError('invalid-values', `${what} must be a map of values.`, place);
  }
  return values;
}

/** A values file, if the text is one. */
export function valuesIn(text: string | Buffer | undefined): JsonObject | undefined {
  try {
    return text === undefined ? undefined : readValues(String(text), '');
  } catch {
    return undefined;
  }
}

/** Values as helm reads them, secrets in clear. */
export function printValues(values: TrackedObject): string {
  return stringifyJson(reveal(values)).replace(
    NOT_YAML,
    character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Maps merge, and all else is replaced. A map that only one side has is shared with it, as in Flux. */
export function mergeValues(under: TrackedObject, over: TrackedObject): TrackedObject {
  const merged = { ...under };
  for (const [key, value] of Object.entries(over)) {
    const old = getOwn(under, key);
    const isBoth = isTrackedObject(old) && isTrackedObject(value);
    setOwn(merged, key, isBoth ? mergeValues(old, value) : value);
  }
  return merged;
}
