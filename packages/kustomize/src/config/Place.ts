import { isDeepStrictEqual } from 'node:util';
import { getOwn, isJsonObject, Json } from '@plumbline/model';
import { amending, Source } from '../BuildError';
import type { Location, Position } from '../contract';
import type { Step } from '../resources/Resource';
import { child } from '../yaml/inspect';
import { Node, NodeMap, Scalar } from '../yaml/nodes';

/** Where a setting is written. One that is left out is placed at what surrounds it. */
export interface Place {
  readonly location: Location;
  /** Places the lines of a setting's own text, such as an inline patch. */
  readonly source: Source;
  at(step: string | number): Place;
}

/** A setting in a file. */
export class FilePlace implements Place {
  constructor(
    private readonly file: Source,
    private readonly node: Node | undefined,
    private readonly line = node?.line || 1,
  ) {}

  get location(): Location {
    return this.file(this.line);
  }

  get source(): Source {
    const keepsLines = this.node instanceof Scalar && this.node.style === 'literal';
    return line => this.file(keepsLines ? this.line + line : this.line);
  }

  at(step: string | number): Place {
    const inner = child(this.node, step) ?? fieldInAnyCase(this.node, String(step));
    return new FilePlace(this.file, inner, inner?.line || this.line);
  }
}

function fieldInAnyCase(node: Node | undefined, name: string): Node | undefined {
  if (node instanceof NodeMap) {
    const wanted = name.toLowerCase();
    for (const key of node.fields.keys()) {
      if (key.toLowerCase() === wanted) {
        return node.get(key);
      }
    }
  }
  return undefined;
}

/** A setting of a kustomization that was rewritten. What is as it was in the file keeps its place there. */
export class RewrittenPlace implements Place {
  constructor(
    private readonly value: Json | undefined,
    private readonly written: { value: Json; place: Place } | undefined,
    private readonly position: Position = [],
  ) {}

  get location(): Location {
    return this.source(1);
  }

  get source(): Source {
    return line => ({ rewritten: this.position, lineOffset: line - 1 });
  }

  at(step: string | number): Place {
    const value = inside(this.value, step);
    const before = this.written?.value;
    const stepBefore =
      typeof step === 'number' && Array.isArray(before) && !isSame(before[step], value)
        ? before.findIndex(item => isSame(item, value))
        : step;
    const valueBefore = inside(before, stepBefore);
    const written =
      this.written && valueBefore !== undefined
        ? { value: valueBefore, place: this.written.place.at(stepBefore) }
        : undefined;
    return written && isSame(valueBefore, value)
      ? written.place
      : new RewrittenPlace(value, written, [...this.position, step]);
  }
}

function isSame(a: Json | undefined, b: Json | undefined): boolean {
  return a === b || isDeepStrictEqual(a, b);
}

function inside(value: Json | undefined, step: string | number): Json | undefined {
  if (typeof step === 'number') {
    return Array.isArray(value) ? value[step] : undefined;
  }
  return isJsonObject(value) ? getOwn(value, step) : undefined;
}

/** Each entry of a list of settings, with its place. */
export function placed<T>(entries: readonly T[] | undefined, list: Place): [T, Place][] {
  return (entries ?? []).map((entry, index) => [entry, list.at(index)]);
}

/** Each entry of one of a kustomization's lists, with its place. Most kustomizations lack most lists. */
export function placedIn<T>(
  entries: readonly T[] | undefined,
  outer: Place,
  name: string,
): [T, Place][] {
  return entries?.length ? placed(entries, outer.at(name)) : [];
}

/** Runs `work`, and places at `place` the errors that have no better place. */
export function at<T>(place: Place, work: () => T): T {
  return amending(work, error => {
    error.at ??= place.location;
  });
}

/** A step whose errors, in the making or at work, are placed at `place` if they have no better place. */
export function placedStep(place: Place, make: () => Step): Step {
  const step = at(place, make);
  return resources => at(place, () => step(resources));
}
