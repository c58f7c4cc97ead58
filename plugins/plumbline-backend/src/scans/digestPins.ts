import { digestOf } from '../digestOf';
import { digestAllRefs } from '../fetch/readings';
import { Refs } from './Mirrors';

/**
 * Digests the refs of a repository that led to one of these commits. Where one of them is a tag, any tag may fit the
 * same range. Without a list, every ref counts.
 */
export function digestPins(commits: string[] | undefined, refs: Refs): string {
  if (!commits) {
    return digestAllRefs(refs);
  }
  const wasRead = ([, commit]: string[]) => commits.includes(commit);
  const tags = [...refs.tags];
  return digestOf(
    refs.defaultBranch,
    [...refs.branches].filter(wasRead),
    tags.some(wasRead) && tags,
  );
}
