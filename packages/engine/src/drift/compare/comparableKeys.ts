import { JsonObject } from '@plumbline/model';
import { OpaqueValue, TrackedObject } from '../../secrets/OpaqueValue';
import { fitsWildcards } from '../wildcards';

/**
 * The keys of two maps. A key that an opaque variable feeds is rendered as it was typed, `${VARIABLE}` and all. It is
 * left out, and so is each live key that it could stand for. It is given back with `*` for what is not known.
 */
export function comparableKeys(
  declared: TrackedObject,
  live: JsonObject,
): { keys: string[]; unknownKeys: string[] } {
  const keys: string[] = [];
  const unknownKeys: string[] = [];
  for (const key of Object.keys(declared)) {
    if (declared[key] instanceof OpaqueValue && key.includes('${') && !Object.hasOwn(live, key)) {
      unknownKeys.push(key.replace(/\$\{.*\}/s, '*'));
    } else {
      keys.push(key);
    }
  }
  for (const key of Object.keys(live)) {
    if (!Object.hasOwn(declared, key) && !unknownKeys.some(it => fitsWildcards(it, key))) {
      keys.push(key);
    }
  }
  return { keys, unknownKeys };
}
