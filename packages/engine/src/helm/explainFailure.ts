import { ExternalError } from '../ExternalError';
import { ProblemError } from '../ProblemError';
import { valueAt } from '../secrets/tracked';
import { withheldFailure } from './helmFailure';
import { Installation } from './Installation';
import { ChartRuns } from './template/ChartRuns';
import { Variation } from './Variation';

type Run = (variation: Variation) => Promise<{ error?: ProblemError }>;

/** Why the plain run failed, in words that are safe to show. It is no fault where we may lack what the chart needs. */
export async function explainFailure(
  { problem }: ProblemError,
  installation: Installation,
  { standIns, habits }: ChartRuns,
  run: Run,
): Promise<ProblemError> {
  const { chart, unread, capabilities } = installation;
  const cause = standIns.has.secrets
    ? await withoutSecrets(problem.message, installation, run)
    : problem.message;
  const what = `${chart.name} ${chart.version}`;
  const asksForApis = habits.has('capabilities') && /\bCRDs?\b|\bAPI|\/v\d/.test(cause);
  const lacks = [
    (unread || standIns.has.unknown || standIns.has.unknownFlags) && 'values that are not known',
    habits.has('lookup') && /\blookup\b|not found|exist/i.test(cause) && 'what it looks up',
    !capabilities && asksForApis && "a cluster's APIs",
    !capabilities && cause.includes('requires kubeVersion') && "a cluster's version",
  ].filter(Boolean);
  return lacks.length > 0 && problem.code === 'chart-failed'
    ? new ExternalError(
        'release-unknown',
        `Not rendered: ${what} may need ${lacks.join(' or ')}. It says: ${cause}`,
      )
    : new ProblemError(problem.code, `${what} does not render: ${cause}`);
}

/** A message is shown only if it comes from a run that was given no secret. The chart may refuse a stand-in first. */
async function withoutSecrets(
  message: string,
  { chart, values }: Installation,
  run: Run,
): Promise<string> {
  const validates = message.includes('specifications of the schema');
  const replaced = (await run({ secrets: 'replaced', validates })).error?.message;
  if (replaced !== undefined && replaced !== message) {
    return (await run({ secrets: 'defaulted', validates })).error?.message ?? replaced;
  }
  const isPlace = (text: string) =>
    text.startsWith('/')
      ? valueAt(values, ...text.slice(1).split('/')) !== undefined
      : chart.files.has(text.replace(/^[^/]*\/|:\d+$/g, ''));
  return replaced ?? withheldFailure(message, isPlace);
}
