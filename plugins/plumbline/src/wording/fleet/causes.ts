import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import { describeRef, Problem } from '@plumbline/model';
import { stringify } from 'yaml';
import { groupBy } from '../../data/groupBy';
import { Listing } from '../../data/listAll';
import { isCurrent } from '../../data/scans';
import { Translate } from '../../translation';
import { describeProblem, isNotAtHand } from '../problems';
import { because, Statement, weightOf } from '../statement';
import { SCAN_KINDS } from './clusterCells';
import { describeRefusals, Refusal } from './refusals';

/** One reason why something is not known, all that it concerns, and the config that mends it. */
export type Cause = Statement & { subjects: string[]; fix?: { lead: string; yaml: string } };

type Occurrence = Statement & {
  subject?: string;
  cluster?: string;
  /** What its cluster's connection lacks. */
  lacks?: 'connection' | 'readSecrets';
  role?: string;
  refused?: Refusal;
};

type ScanKinds = readonly (typeof SCAN_KINDS)[number][];

const OF_A_SCAN = ['not-scanned', 'scan-unavailable', 'scan-failed', 'scan-stale'];
const UNOBSERVED = /^(.+?) in (\S+) not checked: (.+)$/s;
/** Only a rule to read one resource is offered: a cause may also quote a repository or a cluster. */
const LACKING_RULE =
  /Role with the rule (\{apiGroups: \["[\w.-]*"\], resources: \[[\w-]+\], verbs: \[get, list\]\})/;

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
        cluster: cluster.name,
        lacks: isMendable ? 'connection' : undefined,
      };
    });
}

/** No problem tells of objects that Git has and the last drift scan did not meet. */
function ofUnchecked(t: Translate, { name, drift, counts }: ClusterSummary): Occurrence[] {
  const unmet = counts.objects - counts.checkedObjects - counts.unobservedObjects;
  const subject = t('fleet.problems.unappliedIn', { count: unmet, cluster: name });
  return isCurrent(drift) && unmet > 0
    ? [{ tone: 'unknown', text: t('fleet.problems.unapplied'), subject }]
    : [];
}

function ofProblem(t: Translate, problem: Problem, ofOwners: Problem[]): Occurrence {
  const { code, severity, message, owner, allow } = problem;
  const unobserved = code === 'unobserved' && message.match(UNOBSERVED);
  if (unobserved) {
    const [, name, cluster, detail] = unobserved;
    const subject = t('fleet.states.inCluster', { name, cluster });
    const root = ofOwners.find(it => it.owner?.cluster === cluster && detail.endsWith(it.message));
    if (root) {
      return { ...ofProblem(t, root, []), subject };
    }
    return {
      tone: 'unknown',
      text: because(t('fleet.problems.notChecked'), detail),
      subject,
      cluster,
      lacks: detail.includes('readSecrets') ? 'readSecrets' : undefined,
      role: detail.match(LACKING_RULE)?.[1],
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

function fixOf(t: Translate, group: Occurrence[]): Cause['fix'] {
  const lacking = group.filter(({ lacks }) => lacks);
  const lacks = lacking[0]?.lacks;
  if (lacks) {
    const entries = lacking.map(({ cluster }) => [
      cluster,
      { connection: lacks === 'connection' ? { kubernetes: cluster } : { readSecrets: true } },
    ]);
    const yaml = stringify({ plumbline: { clusters: Object.fromEntries(entries) } }).trimEnd();
    return { lead: t(`fleet.problems.fix.${lacks}`), yaml };
  }
  const [{ role }] = group;
  return role ? { lead: t('fleet.problems.fix.role'), yaml: `- ${role}` } : undefined;
}

function gather(t: Translate, occurrences: Occurrence[]): Cause[] {
  return [...groupBy(occurrences, ({ text }) => text).values()]
    .map(group => ({
      tone: group[0].tone,
      text: group[0].text,
      subjects: [...new Set(group.flatMap(({ subject }) => subject ?? []))],
      fix: fixOf(t, group),
      ...describeRefusals(
        t,
        group.flatMap(({ refused }) => refused ?? []),
      ),
    }))
    .sort((a, b) => weightOf(b) - weightOf(a) || b.subjects.length - a.subjects.length);
}

function ofProblems(t: Translate, problems: Problem[]): Occurrence[] {
  const ofOwners = problems.filter(it => it.owner && (it.severity === 'error' || isNotAtHand(it)));
  return problems.map(problem => ofProblem(t, problem, ofOwners));
}

/** A list's problems by cause, the gravest and the most widespread first. Mere warnings are `plain`. */
export function causesOf(t: Translate, problems: Problem[]): Cause[] {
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
