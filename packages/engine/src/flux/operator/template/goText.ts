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
    : Object.keys(value)
        .map(key => ({ key, bytes: Buffer.from(key) }))
        .sort((a, b) => Buffer.compare(a.bytes, b.bytes))
        .map(({ key }) => `${goJson(key)}:${indent && ' '}${goJson(value[key], indent, inner)}`);
  const body =
    indent && entries.length > 0
      ? `\n${inner}${entries.join(`,\n${inner}`)}\n${margin}`
      : entries.join(',');
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

/** A float as Go's `%g` writes it: a million is `1e+06`. */
export function formatFloat(value: number): string {
  const [digits, exponent] = value.toExponential().split('e');
  if (Number(exponent) >= -4 && Number(exponent) < 6) {
    return String(value);
  }
  return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`;
}
