import { useApi } from '@backstage/frontend-plugin-api';
import { Flex } from '@backstage/ui';
import { PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { listAll } from '../../../data/listAll';
import { follows, repositoryName } from '../../../data/repositories';
import { isCurrent } from '../../../data/scans';
import { useTranslate } from '../../../translation';
import { describeInherited } from '../../../wording/blame';
import { changesNothing } from '../../../wording/fleet/reach';
import { gravestFirst } from '../../../wording/pullRequests';
import { Inline, Outdated } from '../../display/layout';
import { Listed } from '../../display/Listed';
import { Rows } from '../../display/Rows';
import { Notes, Status } from '../../display/Status';
import { Gist } from '../../pullRequests/Gist';
import { Empty } from '../Empty';
import { FleetLink } from '../FleetLink';
import { Footnote } from '../Footnote';
import { Gaps } from '../Gaps';
import { Panel } from '../Panel';
import { Fleet } from '../useFleet';

function PullRequestRow({ pullRequest, fleet }: { pullRequest: PullRequestSummary; fleet: Fleet }) {
  const t = useTranslate();
  const { id, number, title, draft, author, repository } = pullRequest;
  const name = repositoryName(repository);
  const { cluster } = fleet.scope;
  const isOutdated = fleet.clusters.items.some(
    it =>
      (follows(it, repository) || pullRequest.clusters.includes(it.name)) &&
      !isCurrent(it.pullRequests),
  );
  return (
    <Outdated when={isOutdated}>
      <Flex direction="column" gap="1">
        <Inline>
          <FleetLink pullRequest={id}>
            <strong>
              #{number} {title}
            </strong>
          </FleetLink>
          {draft && <Status pill tone="plain" text={t('common.draft')} />}
          <Footnote>
            {author ? t('fleet.pullRequests.by', { author, repository: name }) : name}
          </Footnote>
        </Inline>
        {changesNothing(pullRequest) ? (
          <Status
            tone="plain"
            text={
              cluster
                ? t('fleet.pullRequests.noChangeIn', { cluster })
                : t('fleet.pullRequests.noChange')
            }
          />
        ) : (
          <Gist pullRequest={pullRequest} />
        )}
      </Flex>
    </Outdated>
  );
}

/** The open pull requests, the gravest first. */
export function PullRequestsPage({ fleet }: { fleet: Fleet }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => listAll(paging => api.listPullRequests({ ...fleet.scope, ...paging })),
    [api, fleet],
  );
  const isUnread = fleet.clusters.items.every(
    ({ pullRequests: scan }) => scan.status === 'unavailable' || !scan.lastSuccessAt,
  );
  const charts = fleet.clusters.items.reduce((sum, it) => sum + it.counts.unexpandedCharts, 0);
  const title = t('fleet.pullRequests.title');
  return (
    <Panel title={title}>
      <Listed failure={t('fleet.pullRequests.cannotLoad')} load={load}>
        {listing => (
          <>
            <Gaps of={listing} startsOpen={isUnread} />
            {charts > 0 && listing.items.length > 0 && (
              <Status tone="unknown" text={t('fleet.pullRequests.valuesOnly', { count: charts })} />
            )}
            {listing.items.length === 0 && (
              <Empty
                sure={listing.complete}
                otherwise={isUnread ? t('changes.pullRequests.unknown') : undefined}
              >
                {t('fleet.pullRequests.empty')}
              </Empty>
            )}
            <Rows label={title} items={gravestFirst(t, listing.items)} keyOf={({ id }) => id}>
              {pullRequest => <PullRequestRow pullRequest={pullRequest} fleet={fleet} />}
            </Rows>
            <Notes statements={describeInherited(t, listing.items, fleet.clusters.items)} />
          </>
        )}
      </Listed>
    </Panel>
  );
}
