import { Limits } from '@plumbline/kustomize';
import { JsonObject } from '@plumbline/model';
import { ProblemError } from '../ProblemError';
import { opaqueParts, reveal } from '../secrets/tracked';
import { explainFailure } from './explainFailure';
import { HelmCommand } from './HelmCommand';
import { describeFailure } from './helmFailure';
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
  /** What is not at hand, and may lead the chart into branches that no run took. */
  guessed: string[];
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
    throw await explainFailure(plain.error, installation, runs, run);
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
    guessed: guessedIn(installation, runs),
    output: installation.postRenderers?.length ? () => plain.output : undefined,
    size: plain.output.length + (installation.chart.files.get('values.yaml')?.length ?? 0),
  };
}

function guessedIn(
  { capabilities, unread }: Installation,
  { standIns: { has }, habits }: ChartRuns,
) {
  return [
    ...(unread || has.unknown || has.unknownFlags ? ['values that are not known'] : []),
    ...(!capabilities && habits.has('capabilities') ? ["the cluster's version and APIs"] : []),
  ];
}
