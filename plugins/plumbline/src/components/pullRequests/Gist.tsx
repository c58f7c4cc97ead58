import { PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { useTranslate } from '../../translation';
import { describeDoubts } from '../../wording/doubts';
import { headlineOf } from '../../wording/pullRequests';
import { Inline } from '../display/layout';
import { Status } from '../display/Status';

/** What merging does, in a line: why that is in doubt, if it is, and the gravest consequence. */
export function Gist({ pullRequest }: { pullRequest: PullRequestSummary }) {
  const t = useTranslate();
  const headline = headlineOf(t, pullRequest);
  return (
    <>
      {describeDoubts(t, pullRequest).map(doubt => (
        <Status key={doubt.text} {...doubt} />
      ))}
      {headline && (
        <Inline outdated={pullRequest.stale}>
          <Status {...headline} prominent />
        </Inline>
      )}
    </>
  );
}
