import { Text } from '@backstage/ui';
import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { useFleetHref, useTabHref } from '../../navigation';
import { useTranslate } from '../../translation';
import { nameFinding } from '../../wording/findings';
import { namePullRequest } from '../../wording/pullRequests';
import { Copyable } from '../display/Copyable';
import { Fold } from '../display/Fold';
import { Inline } from '../display/layout';
import { PageLink } from '../display/PageLink';
import { Status } from '../display/Status';

function Touch(props: { pullRequest: FindingSummary['pullRequests'][number]; cluster: string }) {
  const { id, effect } = props.pullRequest;
  const t = useTranslate();
  const inTab = useTabHref({ cluster: props.cluster, pullRequest: id, section: 'pull-requests' });
  const inFleet = useFleetHref({ pullRequest: id });
  return (
    <Inline>
      <PageLink href={inTab ?? inFleet}>{namePullRequest(props.pullRequest)}</PageLink>{' '}
      {effect === 'adopts' ? (
        <Status tone="plain" text={t('drift.finding.adopted')} />
      ) : (
        <Status tone="warning" text={t('drift.finding.overwritten')} />
      )}
    </Inline>
  );
}

/** What would end a finding: the pull requests that touch its field, and the command that undoes it. */
export function Remedies({ finding }: { finding: FindingSummary }) {
  const { pullRequests, undo } = finding;
  const { cluster } = finding.owner;
  const t = useTranslate();
  return (
    <>
      {pullRequests.map(pullRequest => (
        <Touch key={pullRequest.id} pullRequest={pullRequest} cluster={cluster} />
      ))}
      {undo && (
        <Fold title={t('drift.undo.title', { cluster })}>
          <Text as="p" color="secondary">
            {t('drift.undo.context', { cluster })}
          </Text>
          <Copyable text={undo} label={t('drift.undo.copy', { finding: nameFinding(finding) })} />
        </Fold>
      )}
    </>
  );
}
