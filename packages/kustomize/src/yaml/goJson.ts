import type { Json } from '@plumbline/model';

/** JSON as Go writes it: keys sorted by their bytes, markup escaped, and `indent` before each level if there is one. */
export function goJson(value: Json, indent = '', margin = ''): string {
  if (typeof value === 'string') {
    return JSON.stringify(value).replace(
      /[<>&\u2028\u2029]/g,
      char => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  }
  if (typeof value !== 'object' || value === null) {
    return Object.is(value, -0) ? '-0' : String(value);
  }
  const inner = margin + indent;
  const entries = Array.isArray(value)
    ? value.map(item => goJson(item, indent, inner))
    : sortedByBytes(Object.keys(value)).map(
        key => `${goJson(key)}:${indent && ' '}${goJson(value[key], indent, inner)}`,
      );
  const body =
    indent && entries.length > 0
      ? `\n${inner}${entries.join(`,\n${inner}`)}\n${margin}`
      : entries.join(',');
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

/** Only around the surrogates does the order of UTF-16 differ from that of UTF-8. */
function sortedByBytes(keys: string[]): string[] {
  return keys.some(key => /[\ud800-\udfff]/.test(key))
    ? keys.sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    : keys.sort();
}
