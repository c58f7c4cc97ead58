import { Fields, ReadonlyFields } from './Fields';

/**
 * A YAML tree that is never changed in place. kustomize edits such a tree and prints it, so a value's type in the output
 * depends on the tag and the quotes that its node carries by then: plain JSON could not reproduce that.
 */
export type Node = Scalar | NodeMap | NodeList;

/** `none` leaves the type to the text and the style. `other` is a tag that YAML does not define. */
export type Tag =
  'str' | 'int' | 'float' | 'bool' | 'null' | 'timestamp' | 'binary' | 'other' | 'none';

/** How a scalar is written. */
export type Style = 'plain' | 'single' | 'double' | 'literal' | 'folded';

/** What few scalars have. */
export interface Marks {
  /** Its tag is written out, as in `!!str 5`. */
  tagWritten?: boolean;
  /** It holds text that was copied out of a Secret's data. */
  secret?: boolean;
  /** See `twins.ts`. */
  twin?: { group: object; writtenAt: number };
  /** The scalar of which this one is only another spelling. */
  ancestor?: Scalar;
}

const NO_MARKS: Marks = Object.freeze({});

/** A leaf. `line` is that of its key, or 0 when no file holds it. */
export class Scalar {
  constructor(
    readonly text: string,
    readonly tag: Tag,
    readonly style: Style = 'plain',
    readonly line = 0,
    readonly marks = NO_MARKS,
  ) {}

  /** In the unit of the `values` limit. */
  get size(): number {
    return 1 + (this.text.length >>> 6);
  }

  get hasTwins(): boolean {
    return this.marks.twin !== undefined;
  }

  /** What stays the same for as long as nobody sets the field. */
  get lineage(): Scalar {
    return this.marks.ancestor ?? this;
  }

  /** The same value in another spelling, and nobody's twin. */
  respelled(text: string, tag: Tag, style: Style): Scalar {
    const marks = { secret: this.marks.secret, ancestor: this.lineage };
    return new Scalar(text, tag, style, this.line, marks);
  }

  marked(marks: Marks): Scalar {
    return new Scalar(this.text, this.tag, this.style, this.line, { ...this.marks, ...marks });
  }
}

/** What the versions of one map or list share. The object itself is their lineage. */
export interface Lineage {
  readonly line: number;
  /** The spelling of the null that a transformer made it of. */
  readonly nullText?: string;
}

/** The keys of a map that need care. Few maps have any. */
export interface OddKeys {
  /** The quotes of keys such as `"80"`, which are strings only thanks to them. */
  quoted?: ReadonlyMap<string, Style>;
  /** The values of keys that came again, which the map's fields leave out. */
  repeats?: readonly (readonly [string, Node])[];
  /** Whether a key is itself a map or a list. */
  complex?: boolean;
  /** A key that is written with another tag than `!!str`. */
  tagged?: string;
}

/** A map. `flow` is whether it is written in braces. */
export class NodeMap {
  readonly size: number;
  readonly hasTwins: boolean;

  constructor(
    readonly fields: ReadonlyFields = new Fields(),
    readonly flow = false,
    readonly lineage: Lineage = { line: 0 },
    readonly odd?: OddKeys,
  ) {
    let size = 1;
    let hasTwins = false;
    for (let position = 0; position < fields.size; position++) {
      const value = fields.valueAt(position);
      size += value.size;
      hasTwins ||= value.hasTwins;
    }
    this.size = size;
    this.hasTwins = hasTwins;
  }

  get line(): number {
    return this.lineage.line;
  }

  get(key: string): Node | undefined {
    return this.fields.get(key);
  }

  /** With one field set, or removed when `value` is undefined. */
  with(key: string, value: Node | undefined): NodeMap {
    if (this.fields.get(key) === value) {
      return this;
    }
    return this.withFields(value ? this.fields.copy().set(key, value) : this.fields.without(key));
  }

  withFields(fields: ReadonlyFields): NodeMap {
    return new NodeMap(fields, this.flow, this.lineage, this.odd);
  }

  /** With `edit` applied to each value. The same map when that changes nothing. */
  map(edit: (value: Node, key: string) => Node): NodeMap {
    let fields: Fields | undefined;
    this.fields.forEach((value, key) => {
      const edited = edit(value, key);
      if (edited !== value) {
        (fields ??= this.fields.copy()).set(key, edited);
      }
    });
    return fields ? this.withFields(fields) : this;
  }
}

/** A list. `flow` is whether it is written in brackets. */
export class NodeList {
  readonly size: number;
  readonly hasTwins: boolean;

  constructor(
    readonly items: readonly Node[] = [],
    readonly flow = false,
    readonly lineage: Lineage = { line: 0 },
  ) {
    this.size = items.reduce((size, item) => size + item.size, 1);
    this.hasTwins = items.some(item => item.hasTwins);
  }

  get line(): number {
    return this.lineage.line;
  }

  /** The same list when `items` are its own. */
  withItems(items: readonly Node[]): NodeList {
    const same =
      items.length === this.items.length && items.every((item, i) => item === this.items[i]);
    return same ? this : new NodeList(items, this.flow, this.lineage);
  }

  map(edit: (item: Node, index: number) => Node): NodeList {
    return this.withItems(this.items.map(edit));
  }
}
