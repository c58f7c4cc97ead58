import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { LoggerService } from '@backstage/backend-plugin-api';
import { Config, ConfigReader, readDurationFromConfig } from '@backstage/config';
import { durationToMilliseconds, JsonValue } from '@backstage/types';
import { defaultLimits } from '@plumbline/engine';
import { readRules } from '@plumbline/engine/baseline';
import { formatFieldPath } from '@plumbline/model';
import { z } from 'zod';
import { checkSection, flag, subsection } from './checkSection';
import { readAllowList, readFetchList } from './readAllowList';
import { readCluster } from './readCluster';
import { Schedule, Settings } from './Settings';

const MINUTE = 60_000;
/** Node's timers overflow a little beyond this. */
const LONGEST = 24 * 24 * 60 * MINUTE;

function millisecondsOf(value: JsonValue): number {
  try {
    const config = new ConfigReader({ value });
    return durationToMilliseconds(readDurationFromConfig(config, { key: 'value' }));
  } catch {
    return NaN;
  }
}

const duration = z
  .custom<JsonValue>()
  .transform(millisecondsOf)
  .refine(
    milliseconds => milliseconds >= 1000 && milliseconds <= LONGEST,
    'be a duration from 1 second to 24 days, such as { minutes: 5 }',
  )
  .optional();

const entries = z.array(z.unknown(), 'be a list of entries with host and paths').optional();

const POSITIVE = 'be a number above 0';
const limit = z
  .union([z.number(), z.string().transform(Number)], POSITIVE)
  .refine(value => value > 0 && Number.isFinite(value), POSITIVE);
const seconds = limit.refine(value => value <= 3600, 'be at most 3600');
const wholeFrom = (least: number, unit: string) => {
  const rule = `be a whole number of ${unit}, at least ${least}`;
  return z
    .union([z.number(), z.string().transform(Number)], rule)
    .refine(it => Number.isInteger(it) && it >= least, rule)
    .optional();
};
const FETCH_LIMITS = { bytes: 100 * 2 ** 20, repositoryBytes: 2 ** 31, seconds: 60 };
const limitsShape = Object.fromEntries(
  Object.entries(defaultLimits).map(([name, value]) => [name, limit.default(value)]),
);

/** Reads `plumbline` and logs each mistake in it. It never throws for one, so the backend still starts. */
export function readSettings(config: Config, logger: LoggerService): Settings {
  const mistakes: string[] = [];
  function read<Shape extends Record<string, z.ZodType>>(
    key: string,
    value: unknown,
    shape: Shape,
  ) {
    const section = checkSection(key, value, shape);
    mistakes.push(...section.mistakes);
    return section.values;
  }
  function readSchedule(key: string, value: unknown, defaultFrequency: number): Schedule {
    const { frequency = defaultFrequency, timeout = 10 * MINUTE } = read(key, value, {
      frequency: duration,
      timeout: duration,
    });
    return { frequency, timeout };
  }

  const root = read('plumbline', config.getOptional('plumbline'), {
    clusters: z
      .record(z.string(), z.unknown(), 'be a map from the name of each cluster to its settings')
      .optional(),
    catalog: subsection,
    fetch: subsection,
    helm: subsection,
    rules: subsection,
    schedule: subsection,
    pullRequests: subsection,
    limits: subsection,
    workers: subsection,
  });
  const {
    git,
    drift,
    catalog,
    takeOverAfter = 30_000,
  } = read('plumbline.schedule', root.schedule, {
    git: subsection,
    drift: subsection,
    catalog: subsection,
    takeOverAfter: duration,
  });
  const { forks = false, comment = false } = read('plumbline.pullRequests', root.pullRequests, {
    forks: flag,
    comment: flag,
  });
  const limits = { ...defaultLimits, ...read('plumbline.limits', root.limits, limitsShape) };
  const helm = read('plumbline.helm', root.helm, { seconds: seconds.optional() });
  const { threads = 4, memory = 1024 } = read('plumbline.workers', root.workers, {
    threads: wholeFrom(1, 'threads'),
    memory: wholeFrom(32, 'MiB'),
  });
  const schedule = {
    git: readSchedule('plumbline.schedule.git', git, 5 * MINUTE),
    drift: readSchedule('plumbline.schedule.drift', drift, 10 * MINUTE),
    catalog: readSchedule('plumbline.schedule.catalog', catalog, MINUTE),
  };
  const { allow } = read('plumbline.catalog', root.catalog, { allow: entries });
  const registrable = readAllowList('plumbline.catalog.allow', allow ?? []);
  const fetch = read('plumbline.fetch', root.fetch, { allow: entries, limits: subsection });
  const fetchable = readFetchList('plumbline.fetch.allow', fetch.allow ?? []);
  const fetchLimits = read('plumbline.fetch.limits', fetch.limits, {
    bytes: limit.default(FETCH_LIMITS.bytes),
    repositoryBytes: limit.default(FETCH_LIMITS.repositoryBytes),
    seconds: seconds.default(FETCH_LIMITS.seconds),
  });
  mistakes.push(...registrable.mistakes, ...fetchable.mistakes);
  const { rules, mistakes: inRules } = readRules(root.rules);
  for (const { path, fault } of inRules) {
    mistakes.push(`${formatFieldPath(['plumbline', 'rules', ...path])} ${fault}.`);
  }
  const clusters = Object.entries(root.clusters ?? {}).map(entry => readCluster(...entry));

  for (const mistake of [...mistakes, ...clusters.flatMap(c => [c.mistake, c.connectionMistake])]) {
    if (mistake) {
      logger.error(mistake);
    }
  }
  const folderFor = (what: string) =>
    resolve(
      config.getOptionalString('backend.workingDirectory') ?? tmpdir(),
      `plumbline-${what}-${process.getuid?.() ?? 0}`,
    );
  return {
    clusters,
    registrable: registrable.places,
    fetch: { allow: fetchable.places, limits: { ...FETCH_LIMITS, ...fetchLimits } },
    rules,
    schedule,
    takeOverAfter,
    renderForks: forks,
    comment,
    limits,
    helmSeconds: helm.seconds,
    workers: { threads, memory },
    mistakes,
    mirrorFolder: folderFor('mirrors'),
    cacheFolder: folderFor('cache'),
    appUrl: config.getOptionalString('app.baseUrl')?.replace(/\/$/, '') ?? '',
  };
}
