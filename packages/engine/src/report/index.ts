/**
 * Results as text for people: in a terminal, and in a comment on a pull request.
 *
 * @packageDocumentation
 */
export { diffMarkdown } from './diffMarkdown';
export type { ShownDiff } from './diffOutline';
export { diffText } from './diffText';

/** @internal */
export { fenced, inert } from './plainText';
/** @internal */
export { count, describeOwner, describeProblem, describeValue, lines } from './words';
/** @internal */
export { toYaml, toYamlStream } from './yaml';
