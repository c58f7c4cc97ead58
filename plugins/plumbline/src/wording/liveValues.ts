import { KeyValue } from '@plumbline/backstage-plugin-common';
import { objectKey, ObjectRef } from '@plumbline/model';
import { ClusterView } from '../data/EntityView';
import { Translate } from '../translation';
import { versionOf } from './images';
import { hasCaughtUp, isSuspended } from './owners';
import { Statement } from './statement';
import { isBlock, shortenDigests, valueText } from './values';

const isBelow = (path: string, parent: string) =>
  path.startsWith(parent) && /^[.[]/.test(path.slice(parent.length));

/** What the cluster has in place of a key value, if a finding says so. Accepted drift runs all the same. */
export function describeLiveValue(
  t: Translate,
  { findings }: ClusterView,
  object: ObjectRef,
  { label, path, value }: KeyValue,
): Statement | undefined {
  const finding = findings.items
    .filter(it => objectKey(it.object) === objectKey(object))
    .find(
      it =>
        it.path === undefined ||
        it.path === path ||
        isBelow(path, it.path) ||
        isBelow(it.path, path),
    );
  if (!finding) {
    return undefined;
  }
  const { live, kind, state } = finding;
  const tone = state === 'open' ? 'warning' : 'plain';
  if (kind === 'missing') {
    return { tone, text: t('ownership.keyValues.missing') };
  }
  if (finding.path !== path || live === undefined || isBlock(live)) {
    return { tone, text: t('ownership.keyValues.differs') };
  }
  // Another image may have the same tag.
  const version = label === 'image' && versionOf(live) !== versionOf(value) && versionOf(live);
  return {
    tone,
    text: t('ownership.keyValues.live', { value: version || shortenDigests(valueText(t, live)) }),
  };
}

/** Whether Flux is known to have applied what Git has now. */
export function isApplied({ owners, counts }: ClusterView): boolean {
  return (
    counts.unappliedChanges === 0 &&
    owners.every(
      owner => owner.live?.state === 'ready' && !isSuspended(owner) && hasCaughtUp(owner),
    )
  );
}
