import { useApi } from '@backstage/frontend-plugin-api';
import { Flex, Text } from '@backstage/ui';
import { ClusterSummary, PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../api';
import { Paging } from '../../data/listAll';
import { useFleetHref } from '../../navigation';
import { useTranslate } from '../../translation';
import { describeInherited, isOfTarget } from '../../wording/blame';
import { describeDoubts } from '../../wording/doubts';
import { shortRevision } from '../../wording/names';
import { isNotAtHand, untold } from '../../wording/problems';
import { describeLackingCharts } from '../../wording/renders';
import { Statement } from '../../wording/statement';
import { Changes } from '../changes/Changes';
import { ListedChanges } from '../changes/ListedChanges';
import { Fold } from '../display/Fold';
import { Inline, Outdated } from '../display/layout';
import { ForgeLink } from '../display/links';
import { PageLink } from '../display/PageLink';
import { Notes, Status } from '../display/Status';
import { Code } from '../display/values';

/** Problems that the pull request's state has words for. */
const STATES = ['diff-pending', 'merge-conflict'];

const MOST_LACKS = 2;

/** Every diff has the sources and charts that its clusters lack, so many of them are folded. */
function Lacks({ statements }: { statements: Statement[] }) {
  const t = useTranslate();
  const notes = <Notes statements={statements} />;
  const text = t('changes.pullRequest.lacks', { count: statements.length });
  return statements.length > MOST_LACKS ? (
    <Fold title={<Status tone="unknown" text={text} />}>{notes}</Fold>
  ) : (
    notes
  );
}

function Facts({ pullRequest }: { pullRequest: PullRequestSummary }) {
  const t = useTranslate();
  const reach = useFleetHref({ pullRequest: pullRequest.id });
  const { number, url, author, baseRevision, headRevision, otherChangeCount } = pullRequest;
  return (
    <Inline>
      <ForgeLink url={url}>{t('changes.pullRequest.link', { number: String(number) })}</ForgeLink>
      {author && <Text color="secondary">{t('changes.pullRequest.author', { author })}</Text>}
      {baseRevision && headRevision && (
        <Text color="secondary">
          {t('changes.pullRequest.revisions', {
            head: <Code title={headRevision}>{shortRevision(headRevision)}</Code>,
            base: <Code title={baseRevision}>{shortRevision(baseRevision)}</Code>,
          })}
        </Text>
      )}
      {otherChangeCount > 0 && (
        <PageLink href={reach}>
          {t('changes.pullRequest.otherObjects', { count: otherChangeCount })}
        </PageLink>
      )}
    </Inline>
  );
}

/** Loads and shows all that a pull request does, or the part of it in one entity. */
export function PullRequestDiff(props: {
  pullRequest: PullRequestSummary;
  entity?: string;
  /** To name the branch of its target. */
  clusters?: ClusterSummary[];
}) {
  const t = useTranslate();
  const { entity, clusters, pullRequest } = props;
  const api = useApi(plumblineApiRef);
  const list = useCallback(
    (paging: Paging) => api.listChanges({ entity, pullRequest: pullRequest.id, ...paging }),
    [api, entity, pullRequest],
  );
  const { id, status, stale, baseRevision, headRevision } = pullRequest;
  const doubts = describeDoubts(t, pullRequest, { ofEntity: entity !== undefined });
  const inherited = describeInherited(t, [pullRequest], clusters);
  const isSure =
    status === 'rendered' && [...doubts, ...inherited].every(({ tone }) => tone !== 'unknown');
  return (
    <Flex direction="column" gap="2">
      <Facts pullRequest={pullRequest} />
      <Notes statements={doubts} />
      {/* Keyed, so that the last diff is not shown under new commits while theirs loads. */}
      <ListedChanges key={[id, entity, status, baseRevision, headRevision].join()} list={list}>
        {({ items, complete, problems }) => {
          const all = [...pullRequest.problems, ...problems];
          const causes = all
            .filter(it => !isOfTarget(it, pullRequest))
            .filter(({ code }) => doubts.length === 0 || !STATES.includes(code));
          const isTargetsGap =
            inherited.length > 0 &&
            problems.some(it => it.severity === 'error') &&
            all.every(it => it.severity !== 'error' || isOfTarget(it, pullRequest));
          const charts = describeLackingCharts(t, causes);
          const lacks = [...charts, ...untold(causes.filter(isNotAtHand), [...doubts, ...charts])];
          return (
            <>
              <Notes statements={untold(causes, [...doubts, ...lacks])} />
              <Lacks statements={lacks} />
              {!complete && !isTargetsGap && (
                <Status tone="unknown" text={t('changes.pullRequest.incomplete')} />
              )}
              {complete && isSure && charts.length === 0 && items.length === 0 && (
                <Text color="secondary">{t('changes.pullRequest.none')}</Text>
              )}
              {items.length > 0 && (
                <Outdated when={stale}>
                  <Changes
                    changes={items}
                    section="pull-requests"
                    context={entity ? { pullRequest: id } : undefined}
                  />
                </Outdated>
              )}
              <Notes statements={inherited} />
            </>
          );
        }}
      </ListedChanges>
    </Flex>
  );
}
