/** Whether a text fits a pattern in which `*` stands for any run of characters. It never backtracks. */
export function fitsWildcards(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) {
    return pattern === text;
  }
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop()!;
  if (!text.startsWith(first)) {
    return false;
  }
  let read = first.length;
  for (const part of rest) {
    const at = text.indexOf(part, read);
    if (at < 0) {
      return false;
    }
    read = at + part.length;
  }
  return text.length - last.length >= read && text.endsWith(last);
}
