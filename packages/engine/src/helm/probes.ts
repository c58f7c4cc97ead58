import { RenderedObject } from '../render/types';
import { Installation } from './Installation';
import { branchMark, FED, Mark, secretMark, unknownMark } from './output/marks';
import { ChartRuns } from './template/ChartRuns';
import { lookupAnswer } from './template/lookupAnswer';
import { Variation } from './Variation';

/** One more run of helm, to find the fields that something feeds. */
interface Probe {
  variation: Variation;
  mark: Mark;
  /** What is tried when the chart refuses the variation. */
  instead?: Probe[];
  /** With nothing left to try: whether every field is marked, and what a warning calls the thing. */
  marksAll?: boolean;
  subject?: string;
}

/** The runs that a chart and its values call for. Secrets come first, since what is not known shows the text around it. */
export function probesOf(
  installation: Installation,
  runs: ChartRuns,
  made: readonly RenderedObject[],
): Probe[] {
  return [...ofSecrets(runs), ...ofChance(installation, runs), ...ofCircumstances(runs, made)];
}

function ofSecrets({ standIns: { has, secrets } }: ChartRuns): Probe[] {
  const mark = secretMark(secrets);
  const attempt = (how: Variation['secrets'], next: Partial<Probe>): Probe[] => [
    { variation: { secrets: how }, mark, ...next },
  ];
  const omitted = attempt('omitted', { marksAll: true, subject: 'its secret values' });
  return [
    ...(has.secrets
      ? attempt('replaced', { instead: attempt('defaulted', { instead: omitted }) })
      : []),
    ...(has.secretFlags
      ? attempt('flipped', { mark: { opaque: mark.opaque, sparesLone: true } })
      : []),
  ];
}

function ofChance({ version }: Installation, { habits, standIns }: ChartRuns): Probe[] {
  const reason = [
    habits.has('chance') && 'made anew by the chart at each release',
    standIns.has.unknown && FED,
    version === 'unknown' && "fed by the suffix that Flux adds to the chart's version",
  ]
    .filter(Boolean)
    .join(', or ');
  const subject = 'random or unknown values';
  return reason
    ? [
        {
          variation: { chance: true },
          mark: unknownMark(reason, standIns),
          marksAll: true,
          subject,
        },
      ]
    : [];
}

/** These make whole objects come and go. */
function ofCircumstances(runs: ChartRuns, made: readonly RenderedObject[]): Probe[] {
  const { habits, standIns } = runs;
  const probe = (variation: Variation, reason: string, subject?: string): Probe => ({
    variation,
    mark: branchMark(reason, standIns),
    subject,
  });
  const found = habits.has('lookup') ? lookupAnswer(runs.textsWithLookup(), made) : undefined;
  const probes = [
    found && probe({ found }, 'looked up in the cluster', 'what it looks up'),
    habits.has('upgrade') && probe({ upgrade: true }, 'not the same in an upgrade', 'an upgrade'),
    standIns.has.unknownFlags &&
      probe({ flags: true }, 'decided by a flag that is not known', 'unknown flags'),
    standIns.has.unknownChoices && probe({ choices: true }, 'decided by a value that is not known'),
  ].filter(it => typeof it === 'object');
  if (probes.length < 2) {
    return probes;
  }
  const variation = Object.assign({}, ...probes.map(it => it.variation));
  return [{ ...probe(variation, probes.map(it => it.mark.doubt).join(', or ')), instead: probes }];
}
