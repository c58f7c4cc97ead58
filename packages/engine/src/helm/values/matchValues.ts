import { Position } from '@plumbline/kustomize';
import { FieldPath, Json, JsonScalar } from '@plumbline/model';

/** In characters: shorter values are met by chance, and count only under a kindred name. */
const TELLING = 6;
const EVERYWHERE = ['spec', 'template', 'metadata', 'name'];

/** One value that a chart is given. */
export type Value = { at: Position; content: JsonScalar };

/** `replicaCount` and `replicas` share a word. */
function wordsOf(steps: FieldPath): string[] {
  return steps
    .flatMap(step => (typeof step === 'object' ? step.map(([, value]) => value) : step))
    .filter(step => typeof step === 'string')
    .flatMap(step => step.split(/[^a-zA-Z\d]+|(?<=[a-z])(?=[A-Z])/))
    .map(word => word.toLowerCase().replace(/s$/, ''))
    .filter(word => word && !EVERYWHERE.includes(word));
}

/** Where a text holds another as whole words. */
function placeIn(text: string, part: string): number {
  const isWordy = (character = '') => /[a-z\d.]/i.test(character);
  for (let at = part ? text.indexOf(part) : -1; at >= 0; at = text.indexOf(part, at + 1)) {
    if (!isWordy(text[at - 1]) && !/[a-z\d]/i.test(text[at + part.length] ?? '')) {
      return at;
    }
  }
  return -1;
}

/**
 * The values that a field repeats, in the order of its text. Of those that could give the same part, the longest wins,
 * then the one whose name is most like that of the field and its object, then the last.
 */
export function matchValues<V extends Value>(
  field: { objectName: string; path: FieldPath; content: Json },
  values: V[],
): V[] {
  const written = String(field.content);
  const isEncoded = field.path[0] === 'data' && /^[\w+/]+=*$/.test(written);
  const texts = [written, ...(isEncoded ? [Buffer.from(written, 'base64').toString()] : [])];
  const near = new Set(wordsOf(field.path.slice(-2)));
  const own = new Set(wordsOf(field.path.slice(-1)));
  const around = new Set(wordsOf([field.objectName, ...field.path]));
  const matches = values.flatMap((value, order) => {
    const part = String(value.content ?? '');
    const start = Math.max(...texts.map(text => placeIn(text, part)));
    if (start < 0) {
      return [];
    }
    const words = wordsOf(value.at);
    const isKin = wordsOf(value.at.slice(-2)).some(word => near.has(word));
    const isBelowKey = wordsOf(value.at.slice(-1)).some(word =>
      written.toLowerCase().includes(word),
    );
    const score = words.reduce(
      (sum, it) => sum + (around.has(it) ? 2 : -1) + Number(own.has(it)),
      0,
    );
    const counts =
      isKin || isBelowKey || (typeof value.content === 'string' && part.length >= TELLING);
    return counts ? { value, start, end: start + part.length, score, order } : [];
  });
  const chosen: typeof matches = [];
  matches.sort(
    (a, b) => b.end - b.start - (a.end - a.start) || b.score - a.score || b.order - a.order,
  );
  for (const match of matches) {
    if (chosen.every(({ start, end }) => match.end <= start || end <= match.start)) {
      chosen.push(match);
    }
  }
  return chosen.sort((a, b) => a.start - b.start).map(({ value }) => value);
}

/** Of values that a field does not repeat, the first whose name has most in common with the way to the field. */
export function likeliest<V extends Value>(way: FieldPath, values: V[]): V | undefined {
  const [around, own] = [way, way.slice(-1)].map(steps => new Set(wordsOf(steps)));
  const score = ({ at }: V) =>
    wordsOf(at).reduce((sum, it) => sum + Number(around.has(it)) + 2 * Number(own.has(it)), 0);
  return values
    .map(value => ({ value, score: score(value) }))
    .sort((a, b) => b.score - a.score)
    .at(0)?.value;
}
