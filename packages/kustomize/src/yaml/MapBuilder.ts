import { BuildError } from '../BuildError';
import { Fields } from './Fields';
import { MERGE_KEY, Merges, mergeSources } from './mergeKeys';
import { Node, NodeMap, OddKeys, Scalar, Style } from './nodes';
import { needsQuotes } from './resolve';

/**
 * kustomize has two YAML readers: one for `resources` and merge patches, one for its own `settings`.
 * The first also reads YAML `embedded` in a string, which is printed again and so keeps the quotes of all its keys.
 */
export type Dialect = 'resources' | 'settings' | 'embedded';

/** Collects the entries of one map. The two readers differ on repeated keys and on merges. */
export class MapBuilder {
  readonly #fields = new Fields();
  #quoted?: Map<string, Style>;
  #repeats?: [string, Node][];
  #complex?: boolean;
  #tagged?: string;
  #merged?: { value: Node; sources: NodeMap[] };

  constructor(
    private readonly dialect: Dialect,
    private readonly merges: Merges,
  ) {}

  add(key: Node, value: Node): void {
    if (!(key instanceof Scalar)) {
      this.#complex = true;
    } else if (key.text === MERGE_KEY && key.style === 'plain') {
      this.#merge(value);
    } else if (!this.#isClearedAsMergeKey(key)) {
      if (key.tag === 'str' && (key.style !== 'plain' || key.marks.tagWritten)) {
        this.#noteQuotes(key.text, key.style);
      } else if (key.marks.tagWritten) {
        this.#tagged = key.text;
      }
      this.#set(key.text, value);
    }
  }

  finish(flow: boolean, line: number): NodeMap {
    const written = this.#merged && this.#fields.copy().set(MERGE_KEY, this.#merged.value);
    this.#merged?.sources.forEach(source => this.#copy(source, false));
    const map = new NodeMap(this.#fields, flow, { line }, this.#oddKeys());
    if (written) {
      this.merges.noteMerged(map, map.withFields(written));
    }
    return map;
  }

  /** Once it has resolved merges, kustomize removes the first `<<` of each map, even one in quotes. */
  #isClearedAsMergeKey({ text }: Scalar): boolean {
    return text === MERGE_KEY && this.dialect === 'resources' && !this.#merged;
  }

  #oddKeys(): OddKeys | undefined {
    return this.#quoted || this.#repeats || this.#complex || this.#tagged !== undefined
      ? {
          quoted: this.#quoted,
          repeats: this.#repeats,
          complex: this.#complex,
          tagged: this.#tagged,
        }
      : undefined;
  }

  #noteQuotes(key: string, style: Style | undefined): void {
    if (style && (this.dialect === 'embedded' || needsQuotes(key) || key === MERGE_KEY)) {
      (this.#quoted ??= new Map()).set(key, style);
    }
  }

  #set(key: string, value: Node): void {
    const isRepeat = this.#fields.has(key);
    if (isRepeat) {
      (this.#repeats ??= []).push([key, value]);
    }
    if (!isRepeat || this.dialect === 'settings') {
      this.#fields.set(key, value);
    }
  }

  #merge(value: Node): void {
    const sources = mergeSources(value);
    if (this.dialect === 'settings') {
      // This reader lets a merge override the keys above it.
      sources.toReversed().forEach(source => this.#copy(source, true));
    } else if (this.#merged) {
      const message = 'A map has two << keys. Give one a list of the maps to merge.';
      throw new BuildError('invalid-yaml', message, value.line);
    } else {
      this.#merged = { value, sources: sources.map(source => this.merges.take(source)) };
    }
  }

  #copy(source: NodeMap, overrides: boolean): void {
    for (const [key, value] of source.fields) {
      if (overrides || !this.#fields.has(key)) {
        this.#fields.set(key, value);
        this.#noteQuotes(key, source.odd?.quoted?.get(key));
      }
    }
  }
}
