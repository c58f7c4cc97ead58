import { Limits } from '@plumbline/kustomize';
import { JsonObject } from '@plumbline/model';
import { ExternalError } from '../ExternalError';
import { ProblemError } from '../ProblemError';
import { opaqueParts, reveal, valueAt } from '../secrets/tracked';
import { HelmCommand } from './HelmCommand';
import { describeFailure, withheldFailure } from './helmFailure';
import { Installation } from './Installation';
import { markDifferences } from './output/markDifferences';
import { MadeObject, readOutput } from './output/readOutput';
import { probesOf } from './probes';
import { ChartRuns } from './template/ChartRuns';
import { Variation } from './Variation';

/** What a chart makes. */
export interface Expansion {
  objects: readonly MadeObject[];
  hooks: readonly MadeObject[];
  /** The chart's own values. */
  defaults: JsonObject;
  /** What is not known, and reaches fields that could not be told. */
  untraced: string[];
  hasUnknownValues: boolean;
  /** What helm printed, secrets and all, where post-renderers may have to be traced. */
  output?: () => string;
  size: number;
}

type Outcome = { made: MadeObject[]; output: string; error?: undefined } | { error: ProblemError };

/** Runs helm, and again for each thing that may make fields opaque, to see which fields those are. */
export async function expandChart(
  installation: Installation,
  command: HelmCommand,
  limits?: Partial<Limits>,
): Promise<Expansion> {
  const runs = new ChartRuns(installation, command);
  let crds: JsonObject[] = [];
  const run = async (variation?: Variation): Promise<Outcome> => {
    const { output, error } = await runs.run(variation);
    try {
      return output === undefined
        ? { error: new ProblemError('chart-failed', describeFailure(error)) }
        : { output, made: readOutput(output, installation, { limits, crds }) };
    } catch (thrown) {
      if (thrown instanceof ProblemError) {
        return { error: thrown };
      }
      throw thrown;
    }
  };
  const plain = await run();
  if (plain.error) {
    throw await explained(plain.error, installation, runs, run);
  }
  crds = plain.made.filter(({ role }) => role === 'crd').map(({ manifest }) => reveal(manifest));
  let { made } = plain;
  const untraced: string[] = [];
  const probes = probesOf(installation, runs, made);
  while (probes.length > 0) {
    const probe = probes.shift()!;
    const varied = await run(probe.variation);
    if (!varied.error) {
      made = markDifferences(made, varied.made, probe.mark);
    } else if (probe.instead) {
      probes.unshift(...probe.instead);
    } else {
      made = probe.marksAll ? markDifferences(made, [], probe.mark) : made;
      untraced.push(...(probe.subject ? [probe.subject] : []));
    }
  }
  return {
    objects: made.filter(({ role }) => role !== 'hook'),
    hooks: made.filter(({ role }) => role === 'hook'),
    defaults: runs.defaults,
    untraced,
    hasUnknownValues: made.some(
      ({ manifest, doubt }) => doubt || opaqueParts(manifest).some(part => part.unknown),
    ),
    output: installation.postRenderers?.length ? () => plain.output : undefined,
    size: plain.output.length + (installation.chart.files.get('values.yaml')?.length ?? 0),
  };
}

/** A message is shown only if it comes from a run that was given no secret. */
async function explained(
  { problem }: ProblemError,
  { chart, values, unread, capabilities }: Installation,
  { standIns, habits }: ChartRuns,
  run: (variation: Variation) => Promise<Outcome>,
): Promise<ProblemError> {
  const isPlace = (text: string) =>
    text.startsWith('/')
      ? valueAt(values, ...text.slice(1).split('/')) !== undefined
      : chart.files.has(text.replace(/^[^/]*\/|:\d+$/g, ''));
  const cause = standIns.has.secrets
    ? ((await run({ secrets: 'replaced' })).error?.message ??
      withheldFailure(problem.message, isPlace))
    : problem.message;
  const what = `${chart.name} ${chart.version}`;
  const lacks = [
    (unread || standIns.has.unknown || standIns.has.unknownFlags) && 'values that are not known',
    habits.has('lookup') && /\blookup\b|not found|exist/i.test(cause) && 'what it looks up',
    !capabilities &&
      habits.has('capabilities') &&
      /\bCRDs?\b|\bAPI|\/v\d/.test(cause) &&
      "a cluster's APIs",
  ].filter(Boolean);
  return lacks.length > 0 && problem.code === 'chart-failed'
    ? new ExternalError(
        'release-unknown',
        `Not rendered: ${what} may need ${lacks.join(' or ')}. It says: ${cause}`,
      )
    : new ProblemError(problem.code, `${what} does not render: ${cause}`);
}
