import { ClusterSummary, ListProblem } from '@plumbline/backstage-plugin-common';
import { describeRef } from '@plumbline/model';
import { groupBy } from '../../data/groupBy';
import { Listing } from '../../data/listAll';
import { isCurrent } from '../../data/scans';
import { Translate } from '../../translation';
import { describeProblem, isNotAtHand } from '../problems';
import { because, Statement, weightOf } from '../statement';
import { SCAN_KINDS } from './clusterCells';
import { Fix, fixFor, Lack } from './fixFor';
import { describeRefusals, Refusal } from './refusals';

/** One reason why something is not known, all that it concerns, and the config that mends it. */
export type Cause = Statement & { subjects: string[]; fix?: Fix };

type Occurrence = Statement & { subject?: string; lack?: Lack; refused?: Refusal };

type ScanKinds = readonly (typeof SCAN_KINDS)[number][];

const OF_A_SCAN = ['not-scanned', 'scan-unavailable', 'scan-failed', 'scan-stale'];

function ofScans(t: Translate, cluster: ClusterSummary, scans: ScanKinds): Occurrence[] {
  return scans
    .filter(kind => !isCurrent(cluster[kind]))
    .map(kind => {
      const { status, cause } = cluster[kind];
      // An entity that registers a cluster cannot give it a connection.
      const isMendable = kind === 'drift' && status === 'unavailable' && !cluster.registeredBy;
      return {
        tone: status === 'failed' ? 'danger' : 'unknown',
        text: because(t(`fleet.problems.${status === 'ok' ? 'stale' : status}.${kind}`), cause),
        subject: cluster.name,
        lack: isMendable ? { cluster: cluster.name, needs: { connection: true } } : undefined,
      };
    });
}

/** No problem tells of objects that Git has and the last drift scan did not meet. */
function ofUnchecked(t: Translate, { name, drift, counts }: ClusterSummary): Occurrence[] {
  const unmet = counts.objects - counts.checkedObjects - counts.unobservedObjects;
  const subject = t('fleet.problems.objectsIn', { count: unmet, cluster: name });
  return isCurrent(drift) && unmet > 0
    ? [{ tone: 'unknown', text: t('fleet.problems.unapplied'), subject }]
    : [];
}

function ofProblem(t: Translate, problem: ListProblem, ofOwners: ListProblem[]): Occurrence {
  const { code, severity, message, owner, allow, cluster, unobserved } = problem;
  if (unobserved && cluster) {
    const { count, object, detail, needs } = unobserved;
    const subject = object
      ? t('fleet.states.inCluster', { name: describeRef(object), cluster })
      : t('fleet.problems.objectsIn', { count, cluster });
    const root = ofOwners.find(it => it.owner?.cluster === cluster && detail.endsWith(it.message));
    if (root) {
      return { ...ofProblem(t, root, []), subject };
    }
    return {
      tone: 'unknown',
      text: because(t('fleet.problems.notChecked'), detail),
      subject,
      lack: needs && { cluster, needs },
    };
  }
  const subject =
    owner && t('fleet.states.inCluster', { name: describeRef(owner), cluster: owner.cluster });
  if (code === 'owner-not-checked' && owner) {
    return { tone: 'unknown', text: t('fleet.problems.ownerNotChecked'), subject };
  }
  if (allow && owner) {
    return { tone: 'unknown', text: allow.host, subject, refused: { allow, owner } };
  }
  // The cause is the same for many owners, wherever each is declared.
  if (isNotAtHand(problem)) {
    return { tone: 'unknown', text: message, subject };
  }
  const text = describeProblem(problem);
  if (severity === 'error') {
    return { tone: owner ? 'danger' : 'unknown', text, subject };
  }
  return { tone: 'plain', text, subject };
}

function gather(t: Translate, occurrences: Occurrence[]): Cause[] {
  return [...groupBy(occurrences, ({ text }) => text).values()]
    .map(group => ({
      tone: group[0].tone,
      text: group[0].text,
      subjects: [...new Set(group.flatMap(({ subject }) => subject ?? []))],
      fix: fixFor(
        t,
        group.flatMap(({ lack }) => lack ?? []),
      ),
      ...describeRefusals(
        t,
        group.flatMap(({ refused }) => refused ?? []),
      ),
    }))
    .sort((a, b) => weightOf(b) - weightOf(a) || b.subjects.length - a.subjects.length);
}

function ofProblems(t: Translate, problems: ListProblem[]): Occurrence[] {
  const ofOwners = problems.filter(it => it.owner && (it.severity === 'error' || isNotAtHand(it)));
  return problems.map(problem => ofProblem(t, problem, ofOwners));
}

/** A list's problems by cause, the gravest and the most widespread first. Mere warnings are `plain`. */
export function causesOf(t: Translate, problems: ListProblem[]): Cause[] {
  return gather(t, ofProblems(t, problems));
}

/** Every cause of the clusters: their problems, those of these `scans` that are not current, and what goes unchecked. */
export function causesOfClusters(
  t: Translate,
  { items, problems }: Pick<Listing<ClusterSummary>, 'items' | 'problems'>,
  scans: ScanKinds = SCAN_KINDS,
): Cause[] {
  const others = problems.filter(({ code }) => !OF_A_SCAN.includes(code));
  const own = items.flatMap(cluster => [...ofScans(t, cluster, scans), ...ofUnchecked(t, cluster)]);
  return gather(t, [...own, ...ofProblems(t, others)]);
}
