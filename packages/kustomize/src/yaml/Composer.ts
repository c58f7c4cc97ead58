import { BuildError } from '../BuildError';
import type { Limits } from '../limits';
import { limitExceeded } from '../session/Budget';
import { Cursor } from './Cursor';
import { Dialect, MapBuilder } from './MapBuilder';
import { Merges } from './mergeKeys';
import { Node, Scalar, Style, Tag } from './nodes';
import { resolve } from './resolve';

/** The anchor and the tag in front of a node. */
export interface Properties {
  anchor?: string;
  tag?: Tag;
}

/** The limits that reading YAML heeds. */
export type ParseLimits = Pick<Limits, 'depth' | 'values'>;

const ANCHOR = /[&*]([\w-]+)(?![^ \t\n?:,\]}%@`])/y;
const URI = String.raw`[\w;/?:@&=+$,.!~*'()[\]%-]`;
const TAG = new RegExp(
  String.raw`(?:!!(${URI}+)|!<tag:yaml\.org,2002:(${URI}+)>|!<${URI}+>|!(?![\w-]*!)${URI}*)(?![^ \t\n])`,
  'y',
);
const KNOWN_TAGS: Tag[] = ['str', 'int', 'float', 'bool', 'null', 'timestamp', 'binary'];

/** What block and flow syntax share within one document: anchors, tags and limits. */
export class Composer {
  /** Whether the document has anchors or tags. */
  sawProperties = false;
  /** Whether a comment ended a line before a value did, so that kustomize may give it to a later key. */
  sawLooseComment = false;
  /** An anchor has no node until that is complete, so nothing can contain itself. */
  #anchors?: Map<string, Node | undefined>;
  readonly #merges = new Merges();
  #depth = 0;
  #values = 0;

  constructor(
    readonly cursor: Cursor,
    private readonly dialect: Dialect,
    private readonly limits: ParseLimits,
  ) {}

  /** Reads the anchor and the tag at the cursor, as far as they are on this line. */
  properties(): Properties | undefined {
    const { cursor } = this;
    let found: Properties | undefined;
    while (cursor.char === '&' || cursor.char === '!') {
      found = this.combine(found, cursor.char === '&' ? this.#anchor() : this.#tag());
      this.sawProperties = true;
      cursor.takeMatch(/[ \t]*/y);
    }
    return found;
  }

  combine(outer: Properties | undefined, inner: Properties | undefined): Properties | undefined {
    if ((outer?.anchor && inner?.anchor) || (outer?.tag && inner?.tag)) {
      this.cursor.fail('A value has two anchors or two tags. Remove one.');
    }
    return outer && inner ? { ...outer, ...inner } : (outer ?? inner);
  }

  /** Reads the alias at the cursor. */
  alias(properties: Properties | undefined): Node {
    const name = this.#name();
    const node = this.#anchors?.get(name);
    if (!node && this.#anchors?.has(name)) {
      this.cursor.fail(
        'An alias is inside the value of its own anchor. Move it out, or remove it.',
      );
    }
    if (!node || properties) {
      this.cursor.fail(
        'An alias names no anchor above it in this document. Quote a * that is text.',
      );
    }
    this.#count(node.size);
    this.#merges.noteCopy(node);
    return node;
  }

  scalar(text: string, style: Style, line: number, properties?: Properties): Scalar {
    const written = properties?.tag;
    if (written && written !== 'none') {
      return new Scalar(text, written, style, line, { tagWritten: true });
    }
    return new Scalar(text, (style === 'plain' && resolve(text)?.tag) || 'str', style, line);
  }

  /** What stands where nothing is written. */
  blank(line: number, properties?: Properties): Scalar {
    return this.scalar('', 'plain', line, properties);
  }

  /** Counts a node that is complete, and gives it to its anchor. */
  complete<T extends Node>(node: T, properties: Properties | undefined): T {
    this.#count(1);
    if (properties?.anchor && !this.#anchors?.get(properties.anchor)) {
      this.#anchors?.set(properties.anchor, node);
    }
    return node;
  }

  /** kustomize prints the comment of a key before the tag of its block, and then cannot read that back. */
  checkBlockTag(properties: Properties | undefined, line: number): void {
    const isTagged = properties?.tag && properties.tag !== 'none';
    if (isTagged && this.sawLooseComment && this.dialect === 'resources') {
      const message =
        'This map or list has a tag, and kustomize may garble it with an earlier comment that follows no value. Remove the tag, or give such comments lines of their own.';
      throw new BuildError('unsupported', message, line);
    }
  }

  newMap(): MapBuilder {
    return new MapBuilder(this.dialect, this.#merges);
  }

  enter(): void {
    if (++this.#depth > this.limits.depth) {
      throw limitExceeded('depth', this.limits.depth, this.cursor.line);
    }
  }

  leave(): void {
    this.#depth--;
  }

  #count(values: number): void {
    this.#values += values;
    if (this.#values > this.limits.values) {
      throw limitExceeded('values', this.limits.values, this.cursor.line);
    }
  }

  #name(): string {
    return (
      this.cursor.takeMatch(ANCHOR)?.[1] ??
      this.cursor.fail(
        'After & or *, a name has letters, digits, - and _. Quote a value that is text.',
      )
    );
  }

  #anchor(): Properties {
    const anchor = this.#name();
    (this.#anchors ??= new Map()).set(anchor, undefined);
    return { anchor };
  }

  #tag(): Properties {
    const fail = () => this.cursor.fail('A ! starts no valid tag. Quote the value.');
    const [whole, short, name = short ?? ''] = this.cursor.takeMatch(TAG) ?? fail();
    try {
      decodeURIComponent(whole);
    } catch {
      fail();
    }
    const known = KNOWN_TAGS.find(tag => tag === decodeURIComponent(name));
    return { tag: whole === '!' ? 'none' : (known ?? 'other') };
  }
}
