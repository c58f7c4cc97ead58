import { useApi } from '@backstage/frontend-plugin-api';
import { EntityRefLink } from '@backstage/plugin-catalog-react';
import { Text } from '@backstage/ui';
import { EntitySummary, PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { listAll } from '../../../data/listAll';
import { useTranslate } from '../../../translation';
import { effectOnRender } from '../../../wording/blame';
import { byTeam, describeReach } from '../../../wording/fleet/reach';
import { headlineOf } from '../../../wording/pullRequests';
import { Inline, Outdated } from '../../display/layout';
import { Listed } from '../../display/Listed';
import { Rows } from '../../display/Rows';
import { Status } from '../../display/Status';
import { useGradually } from '../../display/useGradually';
import { EntityTabLink } from '../EntityTabLink';
import { Footnote } from '../Footnote';
import { Gaps } from '../Gaps';
import { Panel } from '../Panel';
import { UnclaimedChanges } from './UnclaimedChanges';
import styles from '../fleet.module.css';

function Team(props: {
  team?: string;
  entities: EntitySummary[];
  pullRequest: PullRequestSummary;
}) {
  const { team, entities, pullRequest } = props;
  const t = useTranslate();
  const [shown, more] = useGradually(entities, 30);
  return (
    <div className={styles.team}>
      <strong>
        {team ? <EntityRefLink entityRef={team} defaultKind="group" /> : t('fleet.reach.noTeam')}
      </strong>
      <Inline>
        {shown.map(entity => (
          <span key={entity.ref}>
            <EntityTabLink
              entity={entity.ref}
              place={{ pullRequest: pullRequest.id, section: 'pull-requests' }}
            />{' '}
            <Footnote>
              {entity.counts.changes > 0
                ? t(entity.status === 'new' ? 'fleet.reach.new' : 'fleet.reach.changes', {
                    count: entity.counts.changes,
                  })
                : t(`fleet.reach.${effectOnRender(pullRequest, entity)}`)}
            </Footnote>
          </span>
        ))}
        {more}
      </Inline>
    </div>
  );
}

/** Whom a pull request reaches: clusters, teams and their entities, and the changes that are nobody's. */
export function Reach({ pullRequest }: { pullRequest: PullRequestSummary }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => listAll(paging => api.listEntities({ pullRequest: pullRequest.id, ...paging })),
    [api, pullRequest],
  );
  const { number, title, draft, changeCount, status, baseRevision, headRevision } = pullRequest;
  const headline = headlineOf(t, pullRequest);
  const aside = draft && <Status pill tone="plain" text={t('common.draft')} />;
  return (
    <Panel title={`#${number} ${title}`} aside={aside}>
      {headline && (
        <Outdated when={pullRequest.stale}>
          <Status {...headline} prominent />
        </Outdated>
      )}
      <Listed
        key={[status, baseRevision, headRevision].join()}
        failure={t('fleet.reach.cannotLoad')}
        load={load}
      >
        {entities => (
          <>
            <Text weight="bold">{describeReach(t, pullRequest, entities)}</Text>
            <Rows
              label={t('fleet.reach.list')}
              items={byTeam(entities.items)}
              keyOf={it => it.team ?? ''}
            >
              {group => <Team {...group} pullRequest={pullRequest} />}
            </Rows>
            {changeCount > 0 && <UnclaimedChanges pullRequest={pullRequest} />}
            <Gaps of={entities} />
          </>
        )}
      </Listed>
    </Panel>
  );
}
