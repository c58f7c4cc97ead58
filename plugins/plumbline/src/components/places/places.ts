/** The sections that a link can scroll to, each with the params that name a place in it, the innermost first. */
const PLACES = {
  drift: [],
  'pull-requests': ['change', 'pullRequest'],
  unapplied: ['unapplied'],
  ownership: ['field', 'object'],
} as const;

/** A part of the tab. */
export type SectionId = keyof typeof PLACES;

/** A param that names a place within a section. */
export type PlaceParam = (typeof PLACES)[SectionId][number];

const SECTIONS = Object.keys(PLACES) as SectionId[];

const placeIn = (section: SectionId, params: URLSearchParams) =>
  [...PLACES[section]].find(param => params.get(param));

/** The section that a URL without a fragment is about, if it is about one. */
export function impliedSection(params: URLSearchParams): SectionId | undefined {
  return params.has('drift') ? 'drift' : SECTIONS.find(section => placeIn(section, params));
}

/** What a URL scrolls to: the innermost place that it names in the section of its fragment, or else that section. */
export function targetOf(location: { search: string; hash: string }): string | undefined {
  const section = SECTIONS.find(id => location.hash === `#${id}`);
  return section && (placeIn(section, new URLSearchParams(location.search)) ?? `#${section}`);
}

/** Gives each item a name of its own. A second namesake, as of another API group, ends in `~2`. */
export function withNames<Item>(items: Item[], nameOf: (item: Item) => string) {
  const seen = new Map<string, number>();
  return items.map(item => {
    const name = nameOf(item);
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return { ...item, name: count > 1 ? `${name}~${count}` : name };
  });
}
