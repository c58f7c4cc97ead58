function range(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, offset) => from + offset);
}

/** Where the text can stand after one part of a glob, from where it could stand before. Ascending. */
function advance(text: string, part: string, starts: number[]): number[] {
  if (part === '**') {
    return range(starts[0], text.length);
  }
  if (part === '**/') {
    return range(starts[0], text.length).filter(at => text[at - 1] === '/' || starts.includes(at));
  }
  if (part === '*') {
    const ends: number[] = [];
    for (const start of starts) {
      if (start > (ends.at(-1) ?? -1)) {
        const slash = text.indexOf('/', start);
        ends.push(...range(start, slash < 0 ? text.length : slash));
      }
    }
    return ends;
  }
  return starts.filter(at => text.startsWith(part, at)).map(at => at + part.length);
}

/**
 * `*` stays within a segment, which may be empty, and `**` crosses segments; all else is itself. Any
 * team can write a glob, so it does not become a regular expression, which could backtrack for ever.
 */
export function compileGlob(glob: string): (text: string) => boolean {
  const parts = glob.match(/(?<=^|\/)\*\*\/|\*\*|\*|[^*]+/g) ?? [];
  return text => {
    let positions = [0];
    for (const part of parts) {
      positions = advance(text, part, positions);
      if (positions.length === 0) {
        return false;
      }
    }
    return positions.includes(text.length);
  };
}

/** The segments of a text and the words in those. A glob matches only a text that has each of its own that is literal. */
export function wordsOf(text: string): string[] {
  return [...text.split('/'), ...text.split(/[-./]/)].filter(word => word && !word.includes('*'));
}
