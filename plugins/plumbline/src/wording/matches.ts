import { annotationsFor, ClusterSummary } from '@plumbline/backstage-plugin-common';
import { ObjectRef } from '@plumbline/model';
import { stringify } from 'yaml';
import { isMatched } from '../data/EntityView';
import { Translate } from '../translation';
import { countOwners } from './owners';
import { describeGitScan } from './scans';
import { someOf, Statement } from './statement';

/** Why clusters show nothing of an entity, and the annotations that would mend it. */
type Absence = Statement & { annotations?: string[] };

/** The entity that is sought. One that `rollsUp` is sought through its parts, and not by its name. */
type Sought = { name: string; rollsUp?: boolean };

/** The line of `catalog-info.yaml` that selects an object. */
export function annotationFor(ref: ObjectRef): string {
  // Nothing has checked a name in Git.
  return stringify(annotationsFor(ref), {
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    blockQuote: false,
  }).trimEnd();
}

function describeNone(t: Translate, { restricted }: ClusterSummary, { name, rollsUp }: Sought) {
  if (rollsUp) {
    return t('common.match.noParts', { name });
  }
  return t(restricted ? 'common.match.noneVisible' : 'common.match.none', { name });
}

/** An entity that is a Kustomization or a release in one cluster is not sought inside the charts of another. */
function mayBeInChart({ match }: ClusterSummary): boolean {
  return (
    match?.status === 'matched' &&
    (match.by === 'parts' ||
      match.objects.some(({ kind }) => !['Kustomization', 'HelmRelease'].includes(kind)))
  );
}

function describeMiss(
  t: Translate,
  cluster: ClusterSummary,
  sought: Sought,
  found: ClusterSummary[],
): Absence[] {
  const { match } = cluster;
  const elsewhere = found.length > 0;
  const { name, rollsUp } = sought;
  switch (match?.status) {
    case 'none': {
      const annotations = elsewhere || rollsUp ? [] : match.nearNames.map(annotationFor);
      const suspects = Object.entries(match.unrendered ?? {}).filter(
        ([kind]) => kind !== 'HelmRelease' || !elsewhere || found.some(mayBeInChart),
      );
      if (suspects.length > 0) {
        const text = t('common.match.notFound', { owners: countOwners(t, suspects) });
        return [{ tone: 'unknown', text, annotations }];
      }
      return elsewhere
        ? []
        : [{ tone: 'plain', text: describeNone(t, cluster, sought), annotations }];
    }
    case 'ambiguous': {
      const namespaces = new Set(match.candidates.map(({ namespace }) => namespace)).size;
      const text =
        namespaces > 1
          ? t('common.match.namespaces', { name, count: namespaces })
          : t('common.match.namesakes', { name, count: match.candidates.length });
      return [{ tone: 'warning', text, annotations: match.candidates.map(annotationFor) }];
    }
    case 'bad-annotation': {
      const { annotation, message } = match;
      const text = message.startsWith(annotation) ? message : `${annotation}: ${message}`;
      return [{ tone: 'danger', text }];
    }
    case 'opted-out':
      return elsewhere ? [] : [{ tone: 'plain', text: t('common.match.optedOut') }];
    default:
      return [];
  }
}

/**
 * Why an entity is not shown in some clusters. Equal reasons fold into one. That it
 * surely is not in one cluster goes unsaid while it is in another.
 */
export function describeAbsences(
  t: Translate,
  clusters: ClusterSummary[],
  sought: Sought,
): Absence[] {
  const found = clusters.filter(isMatched);
  const folded = new Map<string, { absence: Absence; names: string[]; lines: string[] }>();
  for (const cluster of clusters.filter(candidate => !isMatched(candidate))) {
    const absences: Absence[] = [
      ...describeGitScan(t, cluster),
      ...describeMiss(t, cluster, sought, found),
    ];
    for (const absence of absences) {
      const { names = [], lines = [] } = folded.get(absence.text) ?? {};
      folded.set(absence.text, {
        absence,
        names: [...names, cluster.name],
        lines: [...new Set([...lines, ...(absence.annotations ?? [])])],
      });
    }
  }
  return [...folded.values()].map(({ absence: { tone, text }, names, lines }) => ({
    tone,
    text:
      names.length === clusters.length
        ? text
        : t('common.match.inClusters', { clusters: someOf(t, names), statement: text }),
    annotations: lines,
  }));
}
