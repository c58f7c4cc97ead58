import { Finding, Value } from '@plumbline/model';
import { stringify } from 'yaml';
import * as z from 'zod/mini';
import { describeIssue, Mistake } from './mistakes';
import { YamlFile } from './YamlFile';

const matching = (pattern: RegExp, fault: string) => z.string(fault).check(z.regex(pattern, fault));
const hex = (digits: number) =>
  matching(
    new RegExp(`^[0-9a-f]{${digits}}$`),
    `must be a finding's ${digits} hex digits; copy them from -o json`,
  );
const text = z.string('must be text').check(z.refine(it => !it.includes('\0'), 'must be text'));
const time = z.pipe(
  z.union(
    [z.iso.date(), z.iso.datetime({ offset: true })],
    'must be a date or a time, such as 2030-01-31 or 2030-01-31T12:00:00Z',
  ),
  z.transform(it => new Date(it).toISOString()),
);
const value = z.optional(z.custom<Value>());
const note = z.optional(z.unknown());
const ref = { group: text, kind: text, namespace: text, name: text };

const entry = z.strictObject(
  {
    id: hex(32),
    digest: hex(64),
    acceptanceId: z.optional(matching(/^[\w-]{1,128}$/, 'must be letters, digits, "-" and "_"')),
    owner: z.optional(
      z.strictObject(
        { cluster: text.check(z.maxLength(255, 'is too long')), ...ref },
        'must be a map',
      ),
    ),
    object: z.optional(z.strictObject(ref, 'must be a map')),
    kind: z.optional(
      z.enum(
        ['changed', 'undeclared', 'missing', 'orphaned'],
        'must be changed, undeclared, missing or orphaned',
      ),
    ),
    path: z.optional(text),
    declared: value,
    live: value,
    reason: z.optional(text),
    acceptedBy: z.optional(text),
    acceptedAt: z.optional(time),
    expiresAt: z.optional(time),
    revocation: z.optional(
      z.strictObject(
        { revokedBy: text, revokedAt: time, reason: text },
        'must be a map with revokedBy, revokedAt and reason',
      ),
    ),
    // The rest of a finding, so that one can be pasted whole. It is there for people to read.
    ...{ baseline: note, manager: note, reverts: note, origin: note, undo: note, scaledBy: note },
    otherManagers: note,
  },
  'must be a map with an id and a digest',
);

const baselineFile = z.strictObject(
  {
    schemaVersion: z.literal(1, 'must be 1, the only version that this release reads'),
    acceptances: z.array(entry, 'must be a list; write [] for none'),
  },
  'must be a map with schemaVersion and acceptances',
);

/** One acceptance in a baseline file. `id` is its finding's. Times are ISO 8601, in UTC. */
export type BaselineEntry = Pick<Finding, 'id' | 'digest'> &
  Partial<Pick<Finding, 'owner' | 'object' | 'kind' | 'path' | 'declared' | 'live'>> & {
    acceptanceId?: string;
    reason?: string;
    acceptedBy?: string;
    acceptedAt?: string;
    expiresAt?: string;
    revocation?: { revokedBy: string; revokedAt: string; reason: string };
  };

/** A baseline file that is well formed. */
export interface BaselineFile {
  entries: BaselineEntry[];
  /**
   * The error, with its line, for what a reader finds wrong with an entry.
   * @internal
   */
  refuse(index: number, mistake: Mistake): Error;
}

/** Any fault throws a `ProblemError` with the code `invalid-baseline`, so that nothing is held back by mistake. */
export function parseBaseline(source: string, file?: string): BaselineFile {
  const yaml = new YamlFile(source, { code: 'invalid-baseline', noun: 'baseline', file });
  const parsed = baselineFile.safeParse(yaml.content);
  if (!parsed.success) {
    throw yaml.refuse(describeIssue(parsed.error.issues));
  }
  return {
    entries: parsed.data.acceptances,
    refuse: (index, { path, fault }) =>
      yaml.refuse({ path: ['acceptances', index, ...path], fault }),
  };
}

/** The text that {@link parseBaseline} reads. */
export function formatBaseline(acceptances: readonly BaselineEntry[]): string {
  return stringify(
    { schemaVersion: 1, acceptances },
    // In JSON's quoting any text survives, and so does an editor's change of line endings.
    { aliasDuplicateObjects: false, lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true },
  );
}
