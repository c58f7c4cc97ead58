import { Flex, Text } from '@backstage/ui';
import { OwnerSummary } from '@plumbline/backstage-plugin-common';
import { describeRef, ownerKey, OwnerRef } from '@plumbline/model';
import { ClusterView } from '../../data/EntityView';
import { isCurrent } from '../../data/scans';
import { Translate, useTranslate } from '../../translation';
import { describeDependencies, describeSource } from '../../wording/chain';
import { isSameOwner, nameOwner, shortRevision } from '../../wording/names';
import { describeOwner, fluxState, releasedOther } from '../../wording/owners';
import { untold } from '../../wording/problems';
import { Statement, weightOf } from '../../wording/statement';
import { Inline, Outdated } from '../display/layout';
import { ForgeLink } from '../display/links';
import { Notes, Status } from '../display/Status';
import { Code } from '../display/values';
import styles from './ownership.module.css';

function notesOn(t: Translate, owner: OwnerSummary): Statement[] {
  const notes = describeOwner(t, owner);
  return [...notes, ...untold(owner.problems, notes), ...describeDependencies(t, owner)];
}

/** Whether anything is amiss with an owner, or in doubt. */
export function needsALook(t: Translate, owner: OwnerSummary): boolean {
  return notesOn(t, owner).some(note => weightOf(note) > 0);
}

/** An owner under its parents, and how it fares in Git and in the cluster. */
export function OwnerChain({ owner, cluster }: { owner: OwnerSummary; cluster: ClusterView }) {
  const t = useTranslate();
  const state = fluxState(t, owner);
  const applied = owner.live?.appliedRevision;
  const released = releasedOther(owner);
  const source = describeSource(t, owner, cluster);
  const urlOf = (parent: OwnerRef) =>
    cluster.owners.find(({ ref }) => isSameOwner(ref, parent))?.origin?.url;
  return (
    <Flex direction="column" gap="1">
      <Inline>
        <ol className={styles.chain} aria-label={t('ownership.chain.label')}>
          {owner.parents.map(parent => (
            <li key={ownerKey(parent)} title={describeRef(parent)}>
              <Text color="secondary">
                <ForgeLink url={urlOf(parent)}>{nameOwner(parent)}</ForgeLink>
              </Text>
            </li>
          ))}
          <li>
            <ForgeLink url={owner.origin?.url} title={owner.origin?.file}>
              <strong>{describeRef(owner.ref)}</strong>
            </ForgeLink>
          </li>
        </ol>
        {owner.chart && (
          <Text color="secondary">
            {t('common.chart.name', { name: owner.chart.name, version: owner.chart.version })}
          </Text>
        )}
        {source && <Text color="secondary">{source}</Text>}
        <Outdated when={!isCurrent(cluster.drift)}>
          <Inline>
            {state && <Status pill {...state} />}
            {released && (
              <Status tone="plain" text={t('common.chart.released', { version: released })} />
            )}
            {applied && (
              <Text color="secondary">
                {t('ownership.chain.applied', {
                  revision: <Code title={applied}>{shortRevision(applied)}</Code>,
                })}
              </Text>
            )}
          </Inline>
        </Outdated>
      </Inline>
      <Notes statements={notesOn(t, owner)} />
    </Flex>
  );
}
