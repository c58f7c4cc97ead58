import { Text } from '@backstage/ui';
import { useState } from 'react';
import { EntityView } from '../../data/EntityView';
import { useTranslate } from '../../translation';
import { describePullRequestList, outdatedSince } from '../../wording/pullRequestList';
import { gravestFirst, namePullRequest } from '../../wording/pullRequests';
import { Outdated } from '../display/layout';
import { Notes, Status } from '../display/Status';
import { Gone } from '../places/Gone';
import { PagedRows } from '../places/PagedRows';
import { PlaceFold } from '../places/PlaceFold';
import { Section } from '../places/Section';
import { useChoices } from '../places/useChoices';
import { Gist } from './Gist';
import { PullRequestDiff } from './PullRequestDiff';

/** The open pull requests that change the entity, in any cluster. The one that the URL names is open, or a lone one. */
export function PullRequestsSection({ view }: { view: EntityView }) {
  const t = useTranslate();
  const { chosen, choose } = useChoices('pull-requests');
  const rows = gravestFirst(t, view.pullRequests.items).map(pullRequest => ({
    name: pullRequest.id,
    pullRequest,
  }));
  // It stays open when others join it.
  const [lone, setLone] = useState<string>();
  if (rows.length === 1 && rows[0].name !== lone) {
    setLone(rows[0].name);
  }
  const byDefault = rows.find(({ name }) => name === lone)?.name;
  const open = chosen('pullRequest') ?? byDefault;
  const noneOpen = byDefault && '';
  const scope = (
    <Text variant="body-small" color="secondary">
      {t('changes.pullRequests.scope')}
    </Text>
  );
  return (
    <Section id="pull-requests" title={t('changes.pullRequests.title')} aside={scope}>
      <Notes statements={describePullRequestList(t, view)} />
      {open && !rows.some(({ name }) => name === open) && (
        <Gone
          place={chosen('change') ? 'change' : 'pullRequest'}
          text={t('changes.pullRequests.gone')}
        />
      )}
      {rows.length > 0 && (
        <Outdated when={outdatedSince(view) !== undefined}>
          <PagedRows label={t('changes.pullRequests.title')} items={rows} current={open}>
            {({ name, pullRequest }) => (
              <PlaceFold
                place="pullRequest"
                title={
                  <>
                    <strong>{namePullRequest(pullRequest, view.clusters.items)}</strong>
                    {pullRequest.draft && <Status pill tone="plain" text={t('common.draft')} />}
                  </>
                }
                preview={<Gist pullRequest={pullRequest} />}
                isOpen={name === open}
                onToggle={isOpen =>
                  choose({ pullRequest: isOpen ? name : noneOpen, change: undefined })
                }
              >
                <PullRequestDiff
                  entity={view.entity}
                  clusters={view.clusters.items}
                  pullRequest={pullRequest}
                />
              </PlaceFold>
            )}
          </PagedRows>
        </Outdated>
      )}
    </Section>
  );
}
