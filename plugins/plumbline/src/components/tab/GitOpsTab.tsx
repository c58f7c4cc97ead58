import { stringifyEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import { Alert, Flex } from '@backstage/ui';
import { useState } from 'react';
import useMount from 'react-use/esm/useMount';
import { EntityView, isMatched } from '../../data/EntityView';
import { useEntityView } from '../../data/useEntityView';
import { useLocation, useNavigate } from '../../navigation';
import { useTranslate } from '../../translation';
import { describeUnapplied, worstFirst } from '../../wording/clusters';
import { UnappliedSection } from '../changes/UnappliedSection';
import { DriftSection } from '../drift/DriftSection';
import { EntityViewGate } from '../entity/EntityViewGate';
import { OwnershipSection } from '../ownership/OwnershipSection';
import { impliedSection } from '../places/places';
import { useChoices } from '../places/useChoices';
import { PullRequestsSection } from '../pullRequests/PullRequestsSection';
import { Toolbar } from './Toolbar';

/** Gives a URL such as `?pullRequest=ID` the fragment that makes it scroll there. */
function useImpliedFragment() {
  const { pathname, search, hash } = useLocation();
  const navigate = useNavigate();
  useMount(() => {
    const section = impliedSection(new URLSearchParams(search));
    if (section && !hash) {
      navigate(`${pathname}${search}#${section}`, { replace: true });
    }
  });
}

function Answers({ view, reload }: { view: EntityView; reload: () => void }) {
  const t = useTranslate();
  useImpliedFragment();
  const clusters = view.clusters.items;
  const { chosen, choose } = useChoices();
  const asked = chosen('cluster');
  // Chosen once: accepting drift must not move the reader to the next worst cluster.
  const [atFirst] = useState(worstFirst(t, clusters)[0]?.name);
  const named = (name?: string) => clusters.find(cluster => cluster.name === name);
  const cluster = named(asked) ?? named(atFirst) ?? clusters.find(isMatched) ?? clusters[0];
  return (
    <Flex direction="column" gap="4">
      <Toolbar
        clusters={clusters}
        cluster={cluster}
        onPick={name => choose({ cluster: name, owner: undefined, unapplied: undefined })}
        onRescan={reload}
      />
      {asked && !named(asked) && (
        <Alert
          status="warning"
          icon
          title={t('ownership.toolbar.noSuchCluster', { asked, shown: cluster.name })}
        />
      )}
      <OwnershipSection key={`ownership ${cluster.name}`} view={view} cluster={cluster} />
      {(describeUnapplied(t, cluster) || (isMatched(cluster) && chosen('unapplied'))) && (
        <UnappliedSection
          key={`unapplied ${cluster.name}`}
          entity={view.entity}
          cluster={cluster}
        />
      )}
      <PullRequestsSection view={view} />
      {isMatched(cluster) && (
        <DriftSection key={cluster.name} entity={view.entity} cluster={cluster} reload={reload} />
      )}
    </Flex>
  );
}

/** The entity tab: which line to edit, what merging does, and whether the drift will stay. */
export function GitOpsTab() {
  const { entity } = useEntity();
  const state = useEntityView(stringifyEntityRef(entity));
  return (
    <EntityViewGate state={state}>
      {view => <Answers view={view} reload={state.reload} />}
    </EntityViewGate>
  );
}
