import type { Refs } from '@plumbline/engine';
import { digestOf } from '../digestOf';
import { digestAllRefs } from '../fetch/readings';

/**
 * Digests the refs of a repository that a render read, given the `names` of its commits and branches. A branch counts by
 * its name too, since another scan's fetch may have moved it in the mirror after `refs` were read. Where a commit has a
 * tag, any tag may fit the same range. Without a list, every ref counts.
 */
export function digestPins(names: string[] | undefined, refs: Refs): string {
  if (!names) {
    return digestAllRefs(refs);
  }
  const wasRead = ([ref, commit]: string[]) => names.includes(commit) || names.includes(ref);
  const tags = [...refs.tags];
  return digestOf(
    refs.defaultBranch,
    [...refs.branches].filter(wasRead),
    tags.some(wasRead) && tags,
  );
}
