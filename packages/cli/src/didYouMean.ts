import leven from 'leven';

const MOST_NAMED = 3;

/**
 * `Did you mean X?`, with the known names that are closest to a mistyped one, if any is close. A name may also lack its
 * start, as `prod` does of `clusters/prod`. `show` turns a known name into what the user should type.
 */
export function didYouMean(
  typed: string,
  known: Iterable<string>,
  show = (name: string) => name,
): string | undefined {
  const sought = typed.toLowerCase();
  const depth = sought.split('/').length;
  const tolerance = Math.min(2, sought.length / 2);
  const near = [...new Set(known)].flatMap(name => {
    const whole = name.toLowerCase();
    const end = whole.split('/').slice(-depth).join('/');
    const edits = Math.min(leven(sought, whole), leven(sought, end) + 0.5);
    return Math.floor(edits) <= tolerance ? { name, edits } : [];
  });
  const least = near.reduce((best, { edits }) => Math.min(best, edits), Infinity);
  const best = near.filter(({ edits }) => edits === least).slice(0, MOST_NAMED);
  return best.length > 0
    ? `Did you mean ${best.map(({ name }) => show(name)).join(' or ')}?`
    : undefined;
}
