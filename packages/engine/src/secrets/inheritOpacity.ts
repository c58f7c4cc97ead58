import { getOwn, setOwn } from '@plumbline/model';
import { OpaqueValue, Tracked, TrackedObject } from './OpaqueValue';
import { isTrackedObject, mapLeaves, reveal } from './tracked';

const HIDDEN = '(hidden)';
const FROM_A_PARENT = "fed by a variable of its owner's parent, whose value is not known";
const FROM_A_KEY = { secret: true, unknown: 'its key comes from a Secret' };
/** A variable before a colon, or in the path of a JSON patch. */
const IN_A_KEY = /\$\{[^}]*\}[^\s:]*:(\s|$)|\bpath\W+\/\S*\$\{/;

/** A short secret is a part of many keys by chance, so keys are looked at only where a patch puts a variable into one. */
const feedsKey = ({ secret, template = '' }: OpaqueValue) => secret && IN_A_KEY.test(template);

const fragmentsOf = (source: OpaqueValue) => source.revealFragments().filter(Boolean);

interface Inheritance {
  /** Why a field that repeats an unknown source is not known. */
  doubt?: string;
  /** The sources that may have gone into a key, although their text does not show it. */
  inKeys?: readonly OpaqueValue[];
}

/**
 * kustomize is given an owner's spec in clear. Where a parent put a secret or unknown variable into that spec, each
 * field of the output that repeats the variable's text becomes as opaque as the variable.
 */
export function inheritOpacity(
  manifest: TrackedObject,
  sources: readonly OpaqueValue[],
  { doubt = FROM_A_PARENT, inKeys = [] }: Inheritance = {},
): TrackedObject {
  if (sources.length === 0) {
    return manifest;
  }
  const keys = [...sources.filter(feedsKey), ...inKeys.filter(source => source.secret)];
  return mapLeaves(withoutSecretKeys(manifest, keys), leaf => {
    const text = String(reveal(leaf));
    const repeated = sources.filter(source =>
      fragmentsOf(source).some(fragment => text.includes(fragment)),
    );
    if (repeated.length === 0) {
      return leaf;
    }
    const all = leaf instanceof OpaqueValue ? [leaf, ...repeated] : repeated;
    const secret = all.some(source => source.secret);
    const unknown = secret ? doubt : `${text} (${doubt})`;
    return new OpaqueValue(reveal(leaf), {
      secret,
      unknown: all.some(source => source.unknown) ? unknown : undefined,
      template: leaf instanceof OpaqueValue ? undefined : scrub(text, repeated),
      version: all.map(source => source.version).join(''),
      fragments: all.flatMap(fragmentsOf),
    });
  }) as TrackedObject;
}

/** A key cannot be opaque, so one that a secret went into is scrubbed, and its value carries the doubt. */
function withoutSecretKeys(value: Tracked, keys: readonly OpaqueValue[]): Tracked {
  if (keys.length === 0 || !(Array.isArray(value) || isTrackedObject(value))) {
    return value;
  }
  if (Array.isArray(value)) {
    return value.map(item => withoutSecretKeys(item, keys));
  }
  const result: TrackedObject = {};
  for (const [key, item] of Object.entries(value)) {
    const shown = scrub(key, keys);
    // Two keys may be scrubbed to the same text.
    const content = [key, reveal(item), reveal(getOwn(result, shown) ?? null)];
    setOwn(
      result,
      shown,
      shown === key ? withoutSecretKeys(item, keys) : new OpaqueValue(content, FROM_A_KEY),
    );
  }
  return result;
}

/** Text without the secrets of `sources`. */
export function scrub(text: string, sources: readonly OpaqueValue[]): string {
  return sources
    .filter(source => source.secret)
    .flatMap(fragmentsOf)
    .reduce((scrubbed, fragment) => scrubbed.replaceAll(fragment, HIDDEN), text);
}
