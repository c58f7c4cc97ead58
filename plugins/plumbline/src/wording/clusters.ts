import { KeyValue } from '@plumbline/backstage-plugin-common';
import { ObjectRef, Problem } from '@plumbline/model';
import { ClusterView, isMatched } from '../data/EntityView';
import { Translate } from '../translation';
import { judgeDrift, tally } from './drift';
import { versionOf } from './images';
import { nameOwner } from './names';
import { describeLive, describeOwner, isSuspended } from './owners';
import { isAboutPart } from './problems';
import { briefCause, describeRender } from './renders';
import { describeGitScan } from './scans';
import { because, distinct, Statement, weightOf } from './statement';

function describeOwners(t: Translate, { owners }: ClusterView): Statement[] {
  return owners.flatMap(owner => [
    ...describeRender(t, owner),
    ...describeLive(t, owner).map(({ tone, text }) => ({
      tone,
      text:
        owners.length > 1
          ? t('common.owner.about', { name: nameOwner(owner.ref), statement: text })
          : text,
    })),
  ]);
}

/** What qualifies the drift, less the problems that are told elsewhere. A failed Git scan always is. */
function describeDrift(
  t: Translate,
  cluster: ClusterView,
  isTold: (problem: Problem) => boolean = () => false,
): Statement[] {
  const { git, findings } = cluster;
  const isOfGitScan = ({ code, message }: Problem) =>
    code === 'scan-failed' && git.cause !== undefined && message.includes(git.cause);
  const problems = findings.problems.filter(it => !isOfGitScan(it) && !isTold(it));
  return judgeDrift(t, { ...cluster, findings: { ...findings, problems } }).notes;
}

/** All that qualifies a cluster's row. */
export function describeCluster(t: Translate, cluster: ClusterView): Statement[] {
  const told = [...describeGitScan(t, cluster), ...describeOwners(t, cluster)];
  // A failed render is also why drift is incomplete.
  const isNews = (note: Statement) => !told.some(({ text }) => text.includes(note.text));
  return distinct([...told, ...describeDrift(t, cluster).filter(isNews)]);
}

/** All that qualifies the row of a roll-up. The troubles of its owners and parts are left to the list of parts. */
export function describeRollUp(t: Translate, cluster: ClusterView): Statement[] {
  const gaps = describeDrift(t, cluster, isAboutPart).map(({ tone, text }) => ({
    tone,
    text: because(briefCause(t, text, cluster.owners)),
  }));
  return distinct([...describeGitScan(t, cluster), ...gaps]);
}

/** Names what is merged and not applied. Nothing when Flux is running and known to lack nothing. */
export function describeUnapplied(
  t: Translate,
  { owners, counts }: ClusterView,
): string | undefined {
  if (owners.some(isSuspended)) {
    return t('common.flux.resuming');
  }
  return counts.unappliedChanges > 0
    ? t('common.flux.unapplied', { count: counts.unappliedChanges })
    : undefined;
}

function troubleIn(t: Translate, cluster: ClusterView): number {
  const statements = [judgeDrift(t, cluster).headline, ...describeCluster(t, cluster)];
  return Math.max(...statements.map(weightOf));
}

/** The clusters that deploy the entity, the one that most needs a look first. */
export function worstFirst(t: Translate, clusters: ClusterView[]): ClusterView[] {
  return clusters
    .filter(isMatched)
    .map(cluster => ({ cluster, trouble: troubleIn(t, cluster) }))
    .sort((a, b) => b.trouble - a.trouble || a.cluster.name.localeCompare(b.cluster.name))
    .map(({ cluster }) => cluster);
}

const CONCERNS = ['drifted', 'unsure', 'troubled', 'pending'] as const;

/** `9 more, 1 with drift`: counts the rows that there is no room for, and those of them that pass each test. */
export function describeLeftOut<Row>(
  t: Translate,
  rows: Row[],
  tests: Partial<Record<(typeof CONCERNS)[number], (row: Row) => boolean>>,
): string {
  const concerns = CONCERNS.flatMap(concern => {
    const count = rows.filter(row => tests[concern]?.(row)).length;
    return count > 0 ? t(`card.rest.${concern}`, { count }) : [];
  });
  return [t('card.rest.more', { count: rows.length }), ...concerns].join(', ');
}

/** Sums up the clusters that the card has no room for. */
export function describeRest(t: Translate, clusters: ClusterView[]): string {
  return describeLeftOut(t, clusters, {
    drifted: cluster => tally(cluster).open > 0,
    unsure: cluster => judgeDrift(t, cluster).headline.tone === 'unknown',
    troubled: ({ owners }) =>
      owners.flatMap(o => describeOwner(t, o)).some(note => weightOf(note) > 0),
  });
}

/** The version in Git: an image's before a chart's, and that of the entity's namesake before the others. */
export function mainVersion(
  { objects }: ClusterView,
  name: string,
): (KeyValue & { object: ObjectRef; version: string }) | undefined {
  const values = [...objects]
    .sort((a, b) => Number(b.ref.name === name) - Number(a.ref.name === name))
    .flatMap(({ ref, keyValues }) => keyValues.map(keyValue => ({ ...keyValue, object: ref })))
    .filter(({ path }) => !path.includes('initContainers'))
    .flatMap(keyValue => {
      const version = keyValue.resolved ?? versionOf(keyValue.value);
      return version ? { ...keyValue, version } : [];
    });
  const images = values.filter(({ label }) => label === 'image');
  return (
    images.find(({ path }) => path.includes(`[name=${name}]`)) ??
    images.find(({ origin }) => origin) ??
    images[0] ??
    values.find(({ label }) => label === 'chart')
  );
}
