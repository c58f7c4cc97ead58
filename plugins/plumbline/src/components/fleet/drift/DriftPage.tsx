import { useApi } from '@backstage/frontend-plugin-api';
import { Button, Text } from '@backstage/ui';
import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { holdsNothing, isFullyChecked, isUnchecked } from '../../../data/coverage';
import { listAll, Listing } from '../../../data/listAll';
import { useTranslate } from '../../../translation';
import { nameState } from '../../../wording/drift';
import { causesOfClusters } from '../../../wording/fleet/causes';
import { nameWriter, writersOf } from '../../../wording/fleet/findingGroups';
import { fullName } from '../../../wording/names';
import { Listed } from '../../display/Listed';
import { Toggles } from '../../display/Toggles';
import { Empty } from '../Empty';
import { FilterSelect } from '../FilterSelect';
import { Gaps } from '../Gaps';
import { Panel } from '../Panel';
import { useFilters } from '../useFilters';
import { Fleet } from '../useFleet';
import { FindingGroups } from './FindingGroups';
import styles from '../fleet.module.css';

const STATES = ['open', 'accepted', 'held'] as const;

function Findings({ listing, fleet }: { listing: Listing<FindingSummary>; fleet: Fleet }) {
  const t = useTranslate();
  const [{ state: asked, manager, owner }, update] = useFilters();
  const state = STATES.find(name => name === asked) ?? 'open';
  // Narrowed here, since the choice of writers and the check of a rule need the whole list.
  const fitting = listing.items
    .filter(finding => !manager || writersOf(finding).includes(manager))
    .filter(finding => !owner || fullName(finding.owner) === owner);
  const inState = (name: string) => fitting.filter(finding => finding.state === name);
  const writers = [...new Set(listing.items.flatMap(writersOf))].sort();
  const problems = [...fleet.clusters.problems, ...listing.problems];
  const causes = causesOfClusters(t, { ...fleet.clusters, problems }, ['git', 'drift']);
  const unchecked =
    fleet.clusters.items.every(isUnchecked) && !fleet.clusters.items.every(holdsNothing);
  const isAllSeen =
    listing.complete && fleet.clusters.items.every(it => holdsNothing(it) || isFullyChecked(it));
  return (
    <>
      <div className={styles.controls}>
        <Toggles
          label={t('drift.views')}
          options={STATES.map(id => ({
            id,
            label: nameState(t, id, inState(id).length, unchecked),
          }))}
          value={state}
          onChange={id => update({ state: id === 'open' ? undefined : id })}
        />
        <FilterSelect
          label={t('fleet.filters.writer')}
          any={t('fleet.filters.allWriters')}
          options={writers.map(id => ({ id, label: nameWriter(t, id) }))}
          value={manager}
          onChange={id => update({ manager: id })}
        />
        {owner && (
          <>
            <Text>{t('fleet.drift.onlyOf', { owner })}</Text>
            <Button variant="secondary" onPress={() => update({ owner: undefined })}>
              {t('fleet.filters.clear')}
            </Button>
          </>
        )}
      </div>
      <Gaps of={listing} causes={causes} startsOpen={unchecked} />
      <FindingGroups
        findings={inState(state)}
        all={listing.items}

        fleet={fleet}
      />
      {inState(state).length === 0 && (
        <Empty sure={isAllSeen} otherwise={unchecked ? t('drift.nothingChecked') : undefined}>
          {t(manager || owner ? 'fleet.drift.noneFits' : `drift.${state}.none`)}
        </Empty>
      )}
    </>
  );
}

/** The findings of every cluster in view, by state and writer. */
export function DriftPage({ fleet }: { fleet: Fleet }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => listAll(paging => api.listFindings({ ...fleet.scope, ...paging })),
    [api, fleet],
  );
  return (
    <Panel title={t('fleet.pages.drift')}>
      <Listed failure={t('fleet.drift.cannotLoad')} load={load}>
        {listing => <Findings listing={listing} fleet={fleet} />}
      </Listed>
    </Panel>
  );
}
