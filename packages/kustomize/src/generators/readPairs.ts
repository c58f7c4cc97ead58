import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { amending, BuildError } from '../BuildError';
import { Place, placed } from '../config/Place';
import { GeneratorEntry } from '../config/settings';
import type { Location } from '../contract';
import { File } from '../session/Files';
import { Scope } from '../session/Session';
import { asBuffer } from '../yaml/decodeText';

/** One key of a generated object. */
export interface Pair {
  key: string;
  value: Buffer;
  at: Location;
}

/** Go's line reader gives up on a line of this many bytes. */
const LONGEST_LINE = 65536;
const LEADING_SPACE = /^[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/;

function refuse(message: string, at: Location): never {
  throw new BuildError('generator-failed', message, at);
}

/** The keys and values that a generator's env files, literals and files give. */
export function readPairs(
  scope: Scope,
  entry: GeneratorEntry,
  place: Place,
  isSecret: boolean,
): Pair[] {
  const find = (path: string, { location }: Place) =>
    amending(
      () => scope.session.files.file(scope.directory, path),
      error => {
        error.at = location;
      },
    );
  const envs = placed(entry.envs, place.at('envs'));
  if (entry.env) {
    envs.push([entry.env, place.at('env')]);
  }
  const pairs = [
    ...envs.flatMap(([path, at]) => readEnvFile(scope, find(path, at), isSecret)),
    ...placed(entry.literals, place.at('literals')).map(([text, at]) =>
      readLiteral(text, at.location),
    ),
    ...placed(entry.files, place.at('files')).map(([text, at]): Pair => {
      const [key, path] = splitFileEntry(text, at.location);
      const file = find(path, at);
      if (file.isRespelled) {
        const message = `${path} is merged from several files, so its exact text, and the hash of that, is not known. Merge elsewhere, such as in valuesFrom.`;
        throw new BuildError('unsupported', message, at.location);
      }
      return { key, value: asBuffer(scope.session.files.read(file)), at: file.source(1) };
    }),
  ];
  const keys = new Set<string>();
  for (const { key, at } of pairs) {
    if (keys.has(key)) {
      refuse('The generator has this key already. Remove one of the two.', at);
    }
    keys.add(key);
  }
  return pairs;
}

function readLiteral(text: string, at: Location): Pair {
  const equals = text.indexOf('=');
  if (equals <= 0) {
    refuse('A literal must have the form KEY=value.', at);
  }
  const value = text.slice(equals + 1);
  const isQuoted = value.length > 1 && `"'`.includes(value[0]) && value.endsWith(value[0]);
  return {
    key: text.slice(0, equals),
    value: Buffer.from(isQuoted ? value.slice(1, -1) : value),
    at,
  };
}

function splitFileEntry(text: string, at: Location): [key: string, path: string] {
  const parts = text.split('=');
  if (parts.length > 2 || parts.includes('')) {
    refuse('An entry of files must be a path or key=path, with no other = in it.', at);
  }
  return [parts.length === 2 ? parts[0] : posix.basename(text), parts[parts.length - 1]];
}

/** Lines lose their indentation, and keep their quotes, trailing spaces and any `#` after the start. */
function readEnvFile({ session }: Scope, file: File, isSecret: boolean): Pair[] {
  const content = session.files.read(file);
  const bytes = asBuffer((isSecret && session.secretEnvFile?.(content)) || content);
  const pairs: Pair[] = [];
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const found = bytes.indexOf('\n', start);
    const raw = bytes.subarray(start, found < 0 ? undefined : found);
    start += raw.length + 1;
    session.budget.spend('values', 1);
    if (raw.length >= LONGEST_LINE) {
      const message =
        'kustomize stops reading an env file at a line of 64 KiB, and drops the rest. Put this value under files.';
      session.warn('content-dropped', message, file.source(line));
      break;
    }
    if (!isUtf8(raw)) {
      refuse('The env file is not UTF-8. Save it as UTF-8.', file.source(line));
    }
    const text = raw
      .toString()
      .replace(line === 1 ? /^\ufeff|\r$/g : /\r$/, '')
      .replace(LEADING_SPACE, '');
    const [key] = text.split('=', 1);
    if (key !== '' && !key.startsWith('#')) {
      pairs.push({ key, value: Buffer.from(text.slice(key.length + 1)), at: file.source(line) });
    }
  }
  return pairs;
}
