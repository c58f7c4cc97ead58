import { FieldPath, Json } from '@plumbline/model';
import { LiveObject } from '../../cluster/types';
import { isSame } from '../../secrets/tracked';
import { FieldPattern } from '../rules/FieldPattern';
import { fitsWildcards } from '../wildcards';

/** Something that a controller writes on objects by design. It is never held against a declared value. */
export interface Stamp {
  reason: string;
  /** Built-in kinds, as `Kind` in the core group and `Kind.group` in others. Without it, every kind. */
  kinds?: string[];
  /** Fields, as a rule names them. */
  paths: string[];
  /** When given, the paths are lists, and only these items of them are stamps. Text may hold `*`. */
  items?: Json[];
  when?(object: LiveObject, path: FieldPath): boolean;
}

type Compiled = Omit<Stamp, 'paths'> & { paths: FieldPattern[] };

/** A set of stamps, ready to be asked. */
export class Stamps {
  readonly #fields: Compiled[];
  readonly #items: Compiled[];

  constructor(stamps: readonly Stamp[]) {
    const compiled = stamps.map(stamp => ({
      ...stamp,
      paths: stamp.paths.map(text => new FieldPattern(text)),
    }));
    this.#fields = compiled.filter(stamp => !stamp.items);
    this.#items = compiled.filter(stamp => stamp.items);
  }

  coverField(object: LiveObject, path: FieldPath): boolean {
    return this.#fields.some(stamp => applies(stamp, object, path));
  }

  coverItem(object: LiveObject, list: FieldPath, item: Json): boolean {
    const isItem = (pattern: Json) =>
      typeof pattern === 'string' ? fitsWildcards(pattern, String(item)) : isSame(pattern, item);
    return this.#items.some(stamp => applies(stamp, object, list) && stamp.items!.some(isItem));
  }
}

function applies({ kinds, paths, when }: Compiled, object: LiveObject, path: FieldPath): boolean {
  if (!paths.some(pattern => pattern.covers(path))) {
    return false;
  }
  const [group, version] = String(object.apiVersion).split('/');
  const kind = version ? `${object.kind}.${group}` : String(object.kind);
  return (kinds?.includes(kind) ?? true) && (when?.(object, path) ?? true);
}
