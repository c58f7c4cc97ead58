import { randomBytes } from 'node:crypto';
import { ProblemError } from '@plumbline/engine';
import { detectDrift } from '@plumbline/engine/drift';
import { DriftResult, resultOf } from '@plumbline/model';
import { Answer } from '../../output/Answer';
import { DRIFT_COLOURS } from '../../output/colours';
import { requireEntry } from '../../session/mistyped';
import { Session } from '../../session/Session';
import { onlyEntry } from '../../session/withFacts';
import { driftText } from './driftText';
import { holdBack } from './holdBack';
import { HoldOptions, readHolds } from './readHolds';

const SHORTEST_KEY = 16;

/** `plumbline drift`: what changed in a cluster behind Git's back. */
export async function runDrift(
  session: Session,
  { kubeconfig, context, ...options }: { kubeconfig: string; context?: string } & HoldOptions,
): Promise<Answer<DriftResult>> {
  const holds = await readHolds(options);
  const request = {
    renderer: session.renderer,
    entry: onlyEntry(await session.entries('HEAD')),
    snapshot: await session.snapshot('HEAD'),
    connection: { kubeconfig, context, readSecrets: true },
    digestKey: digestKey(),
  };
  await requireEntry(request.entry, request.snapshot, session);
  const report = await session.progress.during('Reading the cluster', () => detectDrift(request));

  const findings = report.findings.map(({ despiteUnknown: _, ...finding }) => finding);
  const common = resultOf(report.problems);
  const result: DriftResult = {
    ...common,
    complete: common.complete && report.unobserved.length === 0,
    ...holdBack(findings, holds, new Date()),
    unobserved: report.unobserved,
    unapplied: report.unapplied,
  };
  return {
    result,
    text: () => driftText(result, report) + session.helmNote(),
    colours: DRIFT_COLOURS,
    found: result.findings.length > 0,
  };
}

/** A key that everyone knew would let anyone test guesses at a secret against its digest. */
function digestKey(): Uint8Array {
  const key = process.env.PLUMBLINE_DIGEST_KEY;
  if (key && key.length < SHORTEST_KEY) {
    throw new ProblemError(
      'usage',
      `PLUMBLINE_DIGEST_KEY needs ${SHORTEST_KEY} characters or more. Make one with: openssl rand -hex 32`,
    );
  }
  return key ? Buffer.from(key) : randomBytes(32);
}
