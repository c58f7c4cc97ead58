import { ObjectRef } from '@plumbline/model';
import leven from 'leven';
import { derived } from '../derived';
import { NAMED_KINDS } from './kinds';
import { ObjectIndex } from './ObjectIndex';

const MAX_NEAR_NAMES = 3;

/** A bit for each character of a name. Different characters may share one. */
const lettersOf = (name: string) =>
  [...name].reduce((bits, letter) => bits | (1 << letter.charCodeAt(0)), 0);

const hasAtMost = (count: number, bits: number): boolean =>
  bits === 0 || (count > 0 && hasAtMost(count - 1, bits & (bits - 1)));

const namedIn = derived((index: ObjectIndex) =>
  index.all().flatMap(({ ref }) => {
    const rank = NAMED_KINDS.findIndex(isKind => isKind(ref));
    return rank < 0 ? [] : { ref, rank, letters: lettersOf(ref.name) };
  }),
);

/** The objects whose name is close to this one, the closest first. */
export function nearNames(name: string, index: ObjectIndex): ObjectRef[] {
  const tolerance = name.length < 5 ? 1 : 2;
  const holds = (whole: string, part: string) => part.length > 2 && whole.includes(part);
  const isNear = (other: string) =>
    holds(name, other) ||
    holds(other, name) ||
    (Math.abs(name.length - other.length) <= tolerance && leven(name, other) <= tolerance);
  const own = lettersOf(name);
  const near = namedIn(index)
    // Each character that a name lacks costs an edit, which rules most names out at once.
    .filter(({ letters }) => hasAtMost(tolerance, own & ~letters) || (letters & ~own) === 0)
    .filter(({ ref }) => isNear(ref.name))
    .map(other => ({ ...other, distance: leven(name, other.ref.name) }))
    .sort((a, b) => a.distance - b.distance || a.rank - b.rank);
  return [...Map.groupBy(near, ({ ref }) => ref.name).values()]
    .slice(0, MAX_NEAR_NAMES)
    .map(([best]) => best.ref);
}
