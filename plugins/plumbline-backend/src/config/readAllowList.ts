import { AllowedSource } from '@plumbline/engine';
import { z } from 'zod';
import { checkSection, flag } from './checkSection';
import { AllowedPlace } from './Settings';

const HOST = 'be the name of a host, perhaps with a port, such as git.example.com';
const PATHS = 'be a list of groups or repositories without wildcards, such as [/teams/]';

const hostLike = (pattern: RegExp) =>
  z
    .string(HOST)
    .regex(pattern, HOST)
    .transform(host => host.toLowerCase().replace(/:443$/, ''));

const folders = z
  .array(
    z
      .string(PATHS)
      .regex(/^[\w.~/-]+$/, PATHS)
      .refine(path => !path.split('/').some(segment => /^\.+$/.test(segment)), PATHS)
      .transform(path => `/${path.replace(/\.git$/, '')}/`.replace(/\/+/g, '/')),
    PATHS,
  )
  .min(1, PATHS);

const placeShape = { host: hostLike(/^[a-z\d][a-z\d.-]*(:\d+)?$/i), paths: folders };

const login = z.string('be text, in quotes if it looks like a number').optional();
const sourceShape = {
  host: hostLike(/^(\*\.)?[a-z\d][a-z\d.-]*(:\d+)?$/i),
  paths: folders.optional(),
  username: login,
  password: login,
  insecure: flag,
};

/** An entry with a mistake allows nothing. */
function readEntries<Shape extends Record<string, z.ZodType>>(
  key: string,
  entries: unknown[],
  shape: Shape,
) {
  const sections = entries.map((entry, index) => checkSection(`${key}[${index}]`, entry, shape));
  return {
    places: sections
      .filter(({ mistakes }) => mistakes.length === 0)
      .map(({ values }) => values as z.output<z.ZodObject<Shape>>),
    mistakes: sections.flatMap(({ mistakes }) => mistakes),
  };
}

/** Reads the hosts and paths that entities may register. */
export function readAllowList(
  key: string,
  entries: unknown[],
): { places: AllowedPlace[]; mistakes: string[] } {
  return readEntries(key, entries, placeShape);
}

/** Reads the places that may be fetched from, with their credentials. */
export function readFetchList(
  key: string,
  entries: unknown[],
): { places: AllowedSource[]; mistakes: string[] } {
  return readEntries(key, entries, sourceShape);
}
