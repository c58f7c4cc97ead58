import { FieldChange, FieldPath, formatFieldPath, Origin, OriginStep } from '@plumbline/model';
import { OpaqueValue, Tracked } from '../secrets/OpaqueValue';
import { conceal, fingerprint, opaqueParts } from '../secrets/tracked';
import { FieldDifference } from './diffFields';
import { OwnedObject } from './DiffSide';

/** A difference in the form in which it may be shown, with the line that caused it. */
export function fieldChange(
  { path, before, after }: FieldDifference,
  old: OwnedObject,
  now: OwnedObject,
): FieldChange {
  // A field that goes was either removed by a line of the new side, or set by a line that is gone.
  const isJustGone = after === undefined && !now.owner.explain(now.object, path).at(-1)?.removed;
  const template = templatesOf(before, after);
  return {
    path: formatFieldPath(path),
    ...(before !== undefined && { before: conceal(before) }),
    ...(after !== undefined && { after: conceal(after) }),
    ...(template && { template }),
    ...(hidesChange(before, after) && { secretChanged: true }),
    origin: isJustGone ? causeOf(path, old, now) : causeOf(path, now, old),
  };
}

/** The last line with a say in a field, but for the definition of a variable that is the same on both sides. */
function causeOf(path: FieldPath, side: OwnedObject, other: OwnedObject): Origin | undefined {
  const [origins, others] = [side, other].map(({ owner }) => owner.release?.origins);
  if (origins && others) {
    return origins.causeOf(side.object, path, others);
  }
  const isInnocent = ({ by }: OriginStep) => {
    const name = /^variable (\w+)/.exec(by)?.[1];
    const [here, there] = [side, other].map(({ owner }) =>
      name === undefined ? undefined : owner.inputs?.variables?.get(name),
    );
    return here && there && here.value === there.value && here.version === there.version;
  };
  const steps = side.owner.explain(side.object, path);
  return (
    steps.findLast(step => step.origin && !isInnocent(step))?.origin ??
    side.owner.originOf(side.object)
  );
}

/** One secret variable hides a whole file, but an edit around the variable may be shown. */
function templatesOf(before?: Tracked, after?: Tracked): FieldChange['template'] {
  const [old, now] = [before, after].map(value =>
    value instanceof OpaqueValue && value.secret ? value.template : undefined,
  );
  return old !== undefined && now !== undefined && old !== now
    ? { before: old, after: now }
    : undefined;
}

/** Whether something hidden is replaced, where the two sides as shown do not tell. */
function hidesChange(before: Tracked | undefined, after: Tracked | undefined): boolean {
  if (before instanceof OpaqueValue && after instanceof OpaqueValue) {
    const [old, now] = [before, after].map(value => [value.revealFragments(), value.version]);
    return templatesOf(before, after) !== undefined && JSON.stringify(old) !== JSON.stringify(now);
  }
  const [old, now] = [before, after].map(
    value =>
      new Set(opaqueParts(value ?? null).flatMap(part => (part.secret ? fingerprint(part) : []))),
  );
  return [...old].some(one => !now.has(one)) && [...now].some(one => !old.has(one));
}
