const MAX_LENGTH = 1500;
const PLACE = /[\w./-]+\/templates\/[\w./-]+:\d+|(?<=- at ')[\w./-]*(?=')/g;

/** helm's error on one line, without its warnings and its advice. */
export function describeFailure(errors: string): string {
  const text = errors
    .slice(Math.max(errors.search(/^Error: /m), 0))
    .replace(/^Error: |^Use --debug flag.*/gm, '')
    .replace(/\s+/g, ' ')
    .trim();
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH).toWellFormed()} ...` : text;
}

/** Only the places that an error names, as far as `isPlace` knows them. The rest may be made from a secret. */
export function withheldFailure(errors: string, isPlace: (text: string) => boolean): string {
  const places = [...new Set(errors.match(PLACE))].filter(isPlace).slice(0, 5);
  const at = places.length > 0 ? ` at ${places.join(', ')}` : '';
  return `it fails${at} because of a secret value, so its message is not shown.`;
}
