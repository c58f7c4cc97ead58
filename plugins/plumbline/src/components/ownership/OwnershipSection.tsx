import { Flex, Link } from '@backstage/ui';
import { ownerKey } from '@plumbline/model';
import { ClusterView, EntityView, isMatched, isRollUp } from '../../data/EntityView';
import { isCurrent } from '../../data/scans';
import { useTranslate } from '../../translation';
import { troubledFirst } from '../../wording/chain';
import { describeUnapplied } from '../../wording/clusters';
import { describeGitScan } from '../../wording/scans';
import { Outdated } from '../display/layout';
import { Rows } from '../display/Rows';
import { Notes } from '../display/Status';
import { Absences } from '../entity/Absences';
import { MatchReason } from '../entity/MatchReason';
import { Section } from '../places/Section';
import { useChoices } from '../places/useChoices';
import { needsALook, OwnerChain } from './OwnerChain';
import { OwnershipViews } from './OwnershipViews';

function Deployment({ view, cluster }: { view: EntityView; cluster: ClusterView }) {
  const t = useTranslate();
  const { hrefWith } = useChoices('unapplied');
  const unapplied = describeUnapplied(t, cluster);
  // A roll-up lists its parts, and spells out only the owners that have something to tell.
  // The chain of a release has its Kustomization in it already.
  const aboveReleases = new Set(
    cluster.owners.flatMap(({ ref, parents }) =>
      ref.kind === 'HelmRelease' ? parents.slice(-1).map(ownerKey) : [],
    ),
  );
  const owners = troubledFirst(t, cluster.owners).filter(
    owner => needsALook(t, owner) || !(isRollUp(cluster) || aboveReleases.has(ownerKey(owner.ref))),
  );
  return (
    <Flex direction="column" gap="2">
      <Rows label={t('ownership.title')} items={owners} step={5} keyOf={({ ref }) => ownerKey(ref)}>
        {owner => <OwnerChain owner={owner} cluster={cluster} />}
      </Rows>
      {unapplied && (
        <div>
          <Link href={hrefWith({ cluster: cluster.name, unapplied: undefined })}>{unapplied}</Link>
        </div>
      )}
      <OwnershipViews view={view} cluster={cluster} />
    </Flex>
  );
}

/** Who deploys the entity in one cluster, and which lines to edit. */
export function OwnershipSection({ view, cluster }: { view: EntityView; cluster: ClusterView }) {
  const t = useTranslate();
  return (
    <Section id="ownership" title={t('ownership.title')}>
      <Absences view={{ ...view, clusters: { ...view.clusters, items: [cluster] } }} />
      {isMatched(cluster) && (
        <>
          <MatchReason clusters={[cluster]} />
          <Notes statements={describeGitScan(t, cluster)} />
          <Outdated when={!isCurrent(cluster.git)}>
            <Deployment view={view} cluster={cluster} />
          </Outdated>
        </>
      )}
    </Section>
  );
}
