import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { ClusterView } from '../../data/EntityView';
import { RevokeButton } from '../baseline/RevokeButton';
import { WithAction } from '../display/layout';
import { Rows } from '../display/Rows';
import { FindingDetails } from './FindingDetails';
import { LastSeen } from './LastSeen';
import { Remedies } from './Remedies';

/** Findings that an acceptance or a rule holds back. An acceptance can be revoked. */
export function HeldFindings(props: {
  label: string;
  findings: FindingSummary[];
  cluster: ClusterView;
  onRevoked: () => void;
}) {
  return (
    <Rows label={props.label} items={props.findings} keyOf={({ id }) => id}>
      {finding => (
        <WithAction>
          <FindingDetails finding={finding}>
            <LastSeen finding={finding} scan={props.cluster.drift} />
            <Remedies finding={finding} />
          </FindingDetails>
          {finding.state === 'accepted' && finding.acceptance && (
            <RevokeButton
              acceptance={finding.acceptance}
              mayRevoke={finding.mayAccept}
              onRevoked={props.onRevoked}
            />
          )}
        </WithAction>
      )}
    </Rows>
  );
}
