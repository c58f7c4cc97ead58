import { useApi } from '@backstage/frontend-plugin-api';
import { Text } from '@backstage/ui';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { holdsWords } from '../../../data/holdsWords';
import { useTranslate } from '../../../translation';
import { describeAllClaimed } from '../../../wording/fleet/verdict';
import { nameOwner } from '../../../wording/names';
import { Listed } from '../../display/Listed';
import { Toggles } from '../../display/Toggles';
import { Empty } from '../Empty';
import { Gaps } from '../Gaps';
import { Panel } from '../Panel';
import { SearchBox } from '../SearchBox';
import { useFilters } from '../useFilters';
import { Fleet } from '../useFleet';
import { loadOwnerRows, OwnerRow } from './loadOwnerRows';
import { OwnerTable } from './OwnerTable';
import styles from '../fleet.module.css';

function fits({ ref, entities }: OwnerRow, search: string): boolean {
  return holdsWords([nameOwner(ref), ref.cluster, ...entities].join(' '), search);
}

/** Every owner with its render, Flux's state, pull requests and drift, or only those that no entity claims. */
export function KustomizationsPage({ fleet }: { fleet: Fleet }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const [{ view, search = '' }, update] = useFilters();
  const unclaimed = view === 'unclaimed';
  const load = useCallback(
    () => loadOwnerRows(api, unclaimed ? { cluster: fleet.scope.cluster, unclaimed } : fleet.scope),
    [api, fleet, unclaimed],
  );
  const title = t('fleet.pages.kustomizations');
  const none =
    unclaimed && !search
      ? describeAllClaimed(t, fleet.clusters.items)
      : t('fleet.kustomizations.empty');
  return (
    <Panel title={title}>
      <div className={styles.bar}>
        <Toggles
          label={t('fleet.kustomizations.show')}
          options={[
            { id: 'all', label: t('fleet.kustomizations.every') },
            { id: 'unclaimed', label: t('fleet.kustomizations.unclaimed') },
          ]}
          value={unclaimed ? 'unclaimed' : 'all'}
          onChange={id => update({ view: id === 'all' ? undefined : id })}
        />
        <SearchBox label={t('fleet.kustomizations.search')} />
      </div>
      {unclaimed && fleet.scope.entity && (
        <Text color="secondary">{t('fleet.states.ofNoTeam')}</Text>
      )}
      <Listed key={String(unclaimed)} failure={t('fleet.kustomizations.cannotLoad')} load={load}>
        {listing => {
          const owners = listing.items.filter(owner => fits(owner, search));
          return (
            <>
              <Gaps of={listing} />
              {owners.length > 0 ? (
                <OwnerTable label={title} owners={owners} fleet={fleet} unclaimed={unclaimed} />
              ) : (
                <Empty sure={listing.complete}>{none}</Empty>
              )}
            </>
          );
        }}
      </Listed>
    </Panel>
  );
}
