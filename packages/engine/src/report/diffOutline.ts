import {
  describeRef,
  DiffResult,
  foldChanges,
  foldConsequences,
  FoldedChange,
  ownerKey,
  resultOf,
} from '@plumbline/model';
import { count } from './words';

const NOT_AT_HAND = ['fetch-not-allowed', 'fetch-failed', 'helm-missing', 'release-unknown'];

/** As much of a diff as is needed to show it. */
export type ShownDiff = Pick<DiffResult, 'changes' | 'problems'> & {
  /** The URL of the one that is merged into. With it, a line that is in another repository names that. */
  repository?: string;
};

/** A diff folded for display: the verdict, the consequences, then the changes of each owner, the gravest first. */
export function diffOutline({ changes, problems }: ShownDiff) {
  const rows = foldChanges(changes);
  const heading = ({ change, clusters }: FoldedChange) =>
    `${describeRef(change.owner)} in ${clusters.join(', ')}${change.chart ? ': what its chart makes' : ''}`;
  const clusters = new Set(changes.map(({ owner }) => owner.cluster));
  const found =
    rows.length === 0
      ? 'No changes'
      : `${count(rows.length, 'change')} in ${count(clusters.size, 'cluster')}`;
  const external = problems.filter(({ code }) => code === 'external-source').length;
  const unexpanded = new Set(
    problems.flatMap(({ code, owner }) =>
      owner && NOT_AT_HAND.includes(code) ? ownerKey(owner) : [],
    ),
  ).size;
  const gaps = [
    external > 0 && `${count(external, 'owner')} with another source`,
    unexpanded > 0 && `${count(unexpanded, 'owner')} whose inputs are not at hand`,
  ].filter(Boolean);
  const footnote = gaps.length > 0 ? ` Not rendered: ${gaps.join(', ')}.` : '';
  const unseen = problems.filter(({ code }) => code === 'edit-unseen').length;
  const doubt = unseen > 0 ? ` An edit may still change ${count(unseen, 'release')}.` : '';
  return {
    verdict: resultOf(problems).complete
      ? `${found}.${doubt}${footnote}`
      : `Incomplete: see the errors. ${rows.length === 0 ? 'There may be changes behind them' : `${found}, and maybe more`}.`,
    consequences: foldConsequences(changes).map(({ severity, message, clusters: names }) => ({
      severity,
      text: `${message} (${names.join(', ')})`,
    })),
    owners: [...Map.groupBy(rows, heading)].map(([owner, ofOwner]) => ({ owner, rows: ofOwner })),
  };
}
