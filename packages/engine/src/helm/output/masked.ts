import { diffArrays } from 'diff';

/** A stretch of base64 is one word. */
const WORD = /[A-Za-z\d+/]{20,}=*|[\p{L}\p{N}]+|[^]/gu;
const MAX_EDITS = 400;

/** A text in which each run of words that another text lacks is replaced, and those runs. */
export function masked(
  text: string,
  other: string,
  mask: (run: string) => string,
): { text: string; runs: string[] } {
  const [own, others] = [text, other].map(it => it.match(WORD) ?? []);
  const parts = diffArrays(own, others, { maxEditLength: MAX_EDITS })
    ?.filter(({ added }) => !added)
    .map(({ value, removed }) => ({ run: value.join(''), removed })) ?? [
    { run: text, removed: true },
  ];
  return {
    text: parts.map(({ run, removed }) => (removed ? mask(run) : run)).join(''),
    runs: parts.filter(({ removed }) => removed).map(({ run }) => run),
  };
}
