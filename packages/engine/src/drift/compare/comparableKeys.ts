import { JsonObject } from '@plumbline/model';
import { OpaqueValue, TrackedObject } from '../../secrets/OpaqueValue';
import { fitsWildcards } from '../rules/wildcards';

/**
 * The keys of two maps. A key that an opaque variable feeds is rendered as it was typed, `${VARIABLE}` and all. It is
 * left out, and so is each live key that it could stand for. It is given back with `*` for what is not known.
 */
export function comparableKeys(
  declared: TrackedObject,
  live: JsonObject,
): { keys: string[]; unknownKeys: string[] } {
  const isTemplate = (key: string) =>
    key.includes('${') && declared[key] instanceof OpaqueValue && !Object.hasOwn(live, key);
  const written = Object.keys(declared);
  const templates = written.filter(isTemplate);
  const added = Object.keys(live).filter(
    key =>
      !Object.hasOwn(declared, key) &&
      !templates.some(template => fitsWildcards(asPattern(template), key)),
  );
  const known = templates.length > 0 ? written.filter(key => !templates.includes(key)) : written;
  return { keys: known.concat(added), unknownKeys: templates.map(asPattern) };
}

function asPattern(template: string): string {
  return template.replace(/\$\{.*\}/s, '*');
}
