import { Position } from '@plumbline/kustomize';
import { JsonScalar } from '@plumbline/model';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isTrackedObject } from '../../secrets/tracked';

type Leaf = JsonScalar | OpaqueValue;

type Replace = (leaf: Leaf, at: Position) => Tracked | undefined;

/** A copy with each leaf replaced, or left out for `undefined`. */
export function mapValues(values: TrackedObject, replace: Replace): TrackedObject {
  const map = (value: Tracked, at: Position): Tracked | undefined => {
    if (Array.isArray(value)) {
      return value.map((item, index) => map(item, [...at, index])).filter(it => it !== undefined);
    }
    if (!isTrackedObject(value)) {
      return replace(value, at);
    }
    const entries = Object.entries(value).map(([key, item]) => [key, map(item, [...at, key])]);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  };
  return map(values, []) as TrackedObject;
}

/** Every leaf, with its place. */
export function leavesOf(values: TrackedObject): { leaf: Leaf; at: Position }[] {
  const leaves: { leaf: Leaf; at: Position }[] = [];
  mapValues(values, (leaf, at) => void leaves.push({ leaf, at }));
  return leaves;
}
