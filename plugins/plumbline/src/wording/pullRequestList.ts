import { ScanState } from '@plumbline/backstage-plugin-common';
import { ClusterView, EntityView, isMatched } from '../data/EntityView';
import { isCurrent, oldestSuccess } from '../data/scans';
import { Translate } from '../translation';
import { describeInherited } from './blame';
import { isAboutPart, untold } from './problems';
import { briefCause } from './renders';
import { because, distinct, Statement } from './statement';
import { ago } from './times';

function causeOfDoubt(
  t: Translate,
  { status, cause, lastSuccessAt }: ScanState,
): string | undefined {
  if (status === 'never') {
    return t('changes.pullRequests.neverScanned');
  }
  return (
    cause ??
    (lastSuccessAt && t('changes.pullRequests.lastScanned', { ago: ago(t, lastSuccessAt) }))
  );
}

function doubtedClusters({ clusters }: EntityView): ClusterView[] {
  const matched = clusters.items.filter(isMatched);
  return (matched.length > 0 ? matched : clusters.items).filter(c => !isCurrent(c.pullRequests));
}

/** When the list was last known to be right, if a forge has not answered since. */
export function outdatedSince(view: EntityView): string | undefined {
  return oldestSuccess(doubtedClusters(view).map(cluster => cluster.pullRequests));
}

/** What there is to say beside the list: why it may be short or old, or that it truly is empty. */
export function describePullRequestList(t: Translate, view: EntityView): Statement[] {
  const { pullRequests } = view;
  const since = pullRequests.items.length > 0 && outdatedSince(view);
  const doubts = doubtedClusters(view).map((cluster): Statement => {
    const doubt = because(t('changes.pullRequests.unknown'), causeOfDoubt(t, cluster.pullRequests));
    return {
      tone: 'unknown',
      text: since ? t('changes.pullRequests.age', { doubt, ago: ago(t, since) }) : doubt,
    };
  });
  if (doubts.length > 0) {
    return distinct(doubts);
  }
  if (!pullRequests.complete) {
    // The list of parts tells of those that are left out.
    const errors = pullRequests.problems.filter(it => it.severity === 'error' && !isAboutPart(it));
    const owners = view.clusters.items.flatMap(cluster => cluster.owners);
    const [first, ...others] = new Set(
      untold(errors, []).map(({ text }) => briefCause(t, text, owners)),
    );
    const lead = pullRequests.items.length > 0 ? 'perhapsMore' : 'unknown';
    const doubt = because(t(`changes.pullRequests.${lead}`), first);
    const text =
      others.length > 0
        ? t('changes.pullRequests.otherCauses', { doubt, count: others.length })
        : doubt;
    return [{ tone: 'unknown', text }];
  }
  return pullRequests.items.length > 0
    ? describeInherited(t, pullRequests.items, view.clusters.items)
    : [{ tone: 'plain', text: t('changes.pullRequests.none') }];
}
