import { Flex } from '@backstage/ui';
import { EntityView } from '../../data/EntityView';
import { useTranslate } from '../../translation';
import { describePullRequestList, outdatedSince } from '../../wording/pullRequestList';
import { gravestFirst, namePullRequest } from '../../wording/pullRequests';
import { Inline, Outdated } from '../display/layout';
import { Notes, Status } from '../display/Status';
import { Gist } from '../pullRequests/Gist';
import { CardLink } from './CardLink';
import styles from './card.module.css';

/** The open pull requests, each with its gravest consequence. */
export function PullRequestRows({ view, most }: { view: EntityView; most: number }) {
  const t = useTranslate();
  const pullRequests = gravestFirst(t, view.pullRequests.items);
  const rest = pullRequests.length - most;
  return (
    <Flex direction="column" gap="2" className={styles.ruled}>
      {pullRequests.length > 0 && (
        <Outdated when={outdatedSince(view) !== undefined}>
          <ul className={styles.pullRequests} aria-label={t('card.pullRequests')}>
            {pullRequests.slice(0, most).map(pullRequest => (
              <li key={pullRequest.id}>
                <Inline>
                  <CardLink to={{ pullRequest: pullRequest.id, section: 'pull-requests' }}>
                    {namePullRequest(pullRequest, view.clusters.items)}
                  </CardLink>
                  {pullRequest.draft && <Status pill tone="plain" text={t('common.draft')} />}
                </Inline>
                <div>
                  <Gist pullRequest={pullRequest} />
                </div>
              </li>
            ))}
          </ul>
        </Outdated>
      )}
      {rest > 0 && (
        <CardLink to={{ section: 'pull-requests' }}>
          {t('card.morePullRequests', { count: rest })}
        </CardLink>
      )}
      <Notes statements={describePullRequestList(t, view)} />
    </Flex>
  );
}
