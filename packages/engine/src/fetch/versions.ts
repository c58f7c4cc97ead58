import SemVer from 'semver/classes/semver';
import parse from 'semver/functions/parse';
import { ProblemError } from '../ProblemError';

const SUFFIXES = String.raw`(-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?`;
const VERSION = new RegExp(String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?${SUFFIXES}$`);
const PART = String.raw`(\d+|[x*])`;
const TERM = new RegExp(
  String.raw`\s*(!=|>=|=>|<=|=<|~>|[=<>~^]|)\s*v?${PART}(?:\.${PART})?(?:\.${PART})?${SUFFIXES}(?:\s*,(?!\s*$)|\s+|$)`,
  'giy',
);

/** One comparison of a range. `given` counts the numbers before the first that is left open. */
type Term = { operator: string; bound: SemVer; given: number };

function versionOf(numbers: (string | undefined)[], prerelease = ''): SemVer | null {
  return parse([0, 1, 2].map(index => Number(numbers[index] ?? 0)).join('.') + prerelease);
}

function termsOf(text: string): Term[] | undefined {
  const plain = text.replace(/\s*([\w.*+-]+)\s+-\s+([\w.*+-]+)/g, '>=$1 <=$2');
  const matches = [...plain.matchAll(TERM)];
  const terms = matches.flatMap(([, operator, major, minor, patch, prerelease]) => {
    const numbers = [major, minor, patch, 'x'];
    const given = numbers.findIndex(part => !/^\d+$/.test(part ?? ''));
    const bound = versionOf(numbers.slice(0, given), prerelease);
    return bound ? { operator, bound, given } : [];
  });
  const isWhole = matches.map(([match]) => match).join('') === plain;
  return isWhole && terms.length > 0 && terms.length === matches.length ? terms : undefined;
}

function holds({ operator, bound, given }: Term, version: SemVer): boolean {
  const order = version.compare(bound);
  const parts = ['major', 'minor', 'patch'] as const;
  const shares = (count: number) => parts.slice(0, count).every(it => version[it] === bound[it]);
  const isIt = given === 3 ? order === 0 : shares(given);
  switch (operator) {
    case '!=':
      return !isIt;
    case '>':
      return order > 0 && (given === 0 || !isIt);
    case '<':
      return order < 0;
    case '>=':
    case '=>':
      return order >= 0;
    case '<=':
    case '=<':
      return order <= 0 || isIt;
    case '~':
    case '~>':
      return (
        order >= 0 &&
        shares(given === 3 && bound.compareMain('0.0.0') === 0 ? 0 : Math.min(given, 2))
      );
    case '^':
      return order >= 0 && shares(Math.min(given, parts.findIndex(it => bound[it] > 0) + 1 || 3));
    default:
      return order >= 0 && isIt;
  }
}

/**
 * The versions in a range, newest first, as Flux reads ranges. That is not npm's way: terms may be joined by commas,
 * `!=` exists, and one pre-release in a range admits them all. With `strict`, a version needs all three numbers.
 */
export function matching(
  versions: Iterable<string>,
  range: string,
  { strict = false } = {},
): string[] {
  const choices = range.split('||').map(termsOf);
  if (!choices.every(terms => terms !== undefined)) {
    throw new ProblemError(
      'invalid-spec',
      `"${range}" is no version range. Write one such as 1.2.3, 1.x or ">=1.2.0 <2.0.0".`,
    );
  }
  const fits = (version: SemVer) =>
    choices.some(
      terms =>
        (!version.prerelease.length || terms.some(({ bound }) => bound.prerelease.length)) &&
        terms.every(term => holds(term, version)),
    );
  return [...versions]
    .flatMap(text => {
      const [, major, minor, patch, prerelease] = VERSION.exec(text) ?? [];
      const version = (strict ? patch : major) && versionOf([major, minor, patch], prerelease);
      return version && fits(version) ? { text, version } : [];
    })
    .sort((a, b) => b.version.compare(a.version))
    .map(({ text }) => text);
}

/** The first of {@link matching}. Of equal versions it is the one that was given first. */
export function newestMatching(...query: Parameters<typeof matching>): string | undefined {
  return matching(...query).at(0);
}
