import { getOwn, JsonScalar, stringifyJson } from '@plumbline/model';
import { LiveObject } from '../../cluster/types';
import { KnownSecrets } from '../../drift/conceal/KnownSecrets';
import { markLive } from '../../drift/conceal/markLive';
import { OwnerRender } from '../../render/types';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import {
  conceal,
  isSame,
  isTrackedObject,
  mapLeaves,
  reveal,
  valueAt,
} from '../../secrets/tracked';
import { leavesOf } from '../values/leaves';
import { StoredRelease } from './readStoredRelease';

/** A shorter value is a part of much text by chance, so it is sought only as a whole. */
const SHORTEST_PART = 4;

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const isType = ([key, ...below]: unknown[]) =>
  below.length === 0 && (key === 'apiVersion' || key === 'kind');
const hidden = (value: Tracked) => new OpaqueValue(reveal(value), { secret: true });
const withCredentialsMarked = (object: LiveObject) =>
  markLive({ path: [], live: object }, object, new KnownSecrets([], []));

/**
 * Finds the secrets in a stored release, which has them in clear. A field that a render of the release gives too is as
 * secret as it is there. Of the rest, it hides what looks like a credential and, if the release has values that are not
 * in the open, whatever repeats one or has a word from no open text, as an encoding or a checksum does.
 */
export class ReleasedSecrets {
  readonly #values: string[];
  #openWords?: Set<string>;

  constructor(
    private readonly stored: StoredRelease,
    private readonly render: OwnerRender,
    private readonly names: string[],
  ) {
    const current = render.release?.values;
    this.#values = leavesOf(stored.values).flatMap(({ leaf, at }) => {
      const now = valueAt(current, ...at);
      // A count that has been edited since is no secret.
      const isCount = [leaf, now].every(it => typeof it === 'number' && Math.abs(it) < 1000);
      const isOpen = leaf === now || isCount || ['', null, true, false].includes(leaf as string);
      return isOpen ? [] : String(leaf).toLowerCase();
    });
  }

  /** Where the render does not know a value, `unknown` says whether to give the released one, hidden, or the render's. */
  mark(manifest: TrackedObject, twin: TrackedObject | undefined, unknown: 'released' | 'rendered') {
    let suspect: Tracked | undefined;
    const looksSecret = (at: (string | number)[]) => {
      suspect ??= withCredentialsMarked(reveal(manifest) as LiveObject);
      return valueAt(suspect, ...at) instanceof OpaqueValue;
    };
    const walk = (value: Tracked, other: Tracked | undefined, at: (string | number)[]): Tracked => {
      if (other instanceof OpaqueValue) {
        const isOwn = other.unknown ? unknown === 'rendered' : isSame(value, other);
        return isOwn ? other : hidden(value);
      }
      if (Array.isArray(value)) {
        return value.map((item, index) => walk(item, twinOf(item, index, other), [...at, index]));
      }
      if (isTrackedObject(value)) {
        const twins = isTrackedObject(other) ? other : {};
        const entries = Object.entries(value);
        return entries.some(([key]) => !Object.hasOwn(twins, key) && this.#feedsKey(key))
          ? hidden(value)
          : Object.fromEntries(
              entries.map(([key, item]) => [key, walk(item, getOwn(twins, key), [...at, key])]),
            );
      }
      if (value instanceof OpaqueValue || value === other || isType(at)) {
        return value;
      }
      if (/^metadata,(?:name|namespace)$/.test(String(at))) {
        return this.#asName(String(value));
      }
      return looksSecret(at) || this.#mayBeFed(value) ? hidden(value) : value;
    };
    const entries = Object.entries(manifest);
    return Object.fromEntries(
      entries.map(([key, value]) => [key, walk(value, valueAt(twin, key), [key])]),
    );
  }

  /** Objects must stay apart, so a name loses only the values that it repeats. */
  #asName(name: string): Tracked {
    const fragments = this.#values.filter(it => it.length >= SHORTEST_PART && name.includes(it));
    const template = fragments.reduce((rest, it) => rest.replaceAll(it, '(hidden)'), name);
    return template === name ? name : new OpaqueValue(name, { secret: true, template, fragments });
  }

  #repeats(text: string): boolean {
    const lower = text.toLowerCase();
    return this.#values.some(it => (it.length < SHORTEST_PART ? lower === it : lower.includes(it)));
  }

  #feedsKey(key: string): boolean {
    return this.#repeats(key) && this.#hasUnseenWord(key);
  }

  #mayBeFed(leaf: JsonScalar): boolean {
    const isText = this.#values.length > 0 && leaf !== null && typeof leaf !== 'boolean';
    return isText && (this.#repeats(String(leaf)) || this.#hasUnseenWord(String(leaf)));
  }

  #hasUnseenWord(text: string): boolean {
    const { stored, render, names } = this;
    this.#openWords ??= new Set(
      [
        ...render.objects.map(({ manifest }) => conceal(manifest)),
        // Its status may quote a value.
        conceal(render.manifest.spec ?? {}),
        conceal(render.release?.values ?? {}),
        mapLeaves(stored.values, () => null),
      ]
        .map(it => stringifyJson(it as JsonScalar))
        .concat(stored.chartText, names, render.ref.name, render.ref.namespace, 'Helm')
        .flatMap(wordsOf),
    );
    return wordsOf(text).some(word => !this.#openWords!.has(word));
  }
}

/** The item of the same name or, without names, in the same place. */
function twinOf(item: Tracked, index: number, list: Tracked | undefined): Tracked | undefined {
  const name = valueAt(item, 'name');
  const items = Array.isArray(list) ? list : [];
  return (name && items.find(it => isSame(valueAt(it, 'name'), name))) || items[index];
}
