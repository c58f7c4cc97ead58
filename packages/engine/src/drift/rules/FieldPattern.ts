import { FieldPath, parseFieldPath, PathSegment } from '@plumbline/model';
import { fitsWildcards } from '../wildcards';

/** Stands in for `*` while a pattern is read as a path, in which a bare key cannot hold one. */
const STAR = '$star$';

/**
 * A field path that stands for many: `*` is any text within a key or a value, or alone any one key or item, and `**`
 * is any number of those.
 */
export class FieldPattern {
  readonly #segments: FieldPath;

  /** Throws a `SyntaxError` for text that is no pattern. */
  constructor(text: string) {
    const restore = (part: string) => part.replaceAll(STAR, '*');
    const spelt = text.replace(/"(?:[^"\\]|\\.)*"|\[\*\]/g, it => (it === '[*]' ? '["*"]' : it));
    this.#segments = parseFieldPath(spelt.replaceAll('*', STAR)).map(segment => {
      if (typeof segment === 'object') {
        return segment.map(([key, value]) => [restore(key), restore(value)] as const);
      }
      return typeof segment === 'string' ? restore(segment) : segment;
    });
  }

  /** Whether it names this field, or one that holds it. */
  covers(path: FieldPath): boolean {
    // Most patterns part from a path before any `**`, where there is only one way to go.
    for (let at = 0; at < this.#segments.length && this.#segments[at] !== '**'; at++) {
      if (at >= path.length || !fits(this.#segments[at], path[at])) {
        return false;
      }
    }
    let positions = [0];
    for (const pattern of this.#segments) {
      const [earliest] = positions;
      positions =
        pattern === '**'
          ? Array.from({ length: path.length + 1 - earliest }, (_, offset) => earliest + offset)
          : positions.filter(at => at < path.length && fits(pattern, path[at])).map(at => at + 1);
      if (positions.length === 0) {
        return false;
      }
    }
    return true;
  }
}

/** A selector may leave keys out: `ports[port=53]` is that port with any protocol. */
function fits(pattern: PathSegment, segment: PathSegment): boolean {
  if (typeof pattern !== 'object') {
    return (
      pattern === '*' ||
      (typeof segment !== 'object' && fitsWildcards(String(pattern), String(segment)))
    );
  }
  return (
    typeof segment === 'object' &&
    pattern.every(([key, value]) => segment.some(([k, v]) => k === key && fitsWildcards(value, v)))
  );
}
