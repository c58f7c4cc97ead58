import { AcceptanceSummary } from '@plumbline/backstage-plugin-common';
import { isInForce } from '../../data/acceptances';
import { WithAction } from '../display/layout';
import { Rows } from '../display/Rows';
import { AcceptanceDetails } from './AcceptanceDetails';
import { RevokeButton } from './RevokeButton';

/** Records of the baseline. One that is in force can be revoked. */
export function AcceptanceRows(props: {
  label: string;
  items: AcceptanceSummary[];
  showCluster?: boolean;
  onRevoked: () => void;
}) {
  const { label, items, showCluster, onRevoked } = props;
  return (
    <Rows label={label} items={items} keyOf={({ id }) => id}>
      {acceptance => (
        <WithAction>
          <AcceptanceDetails acceptance={acceptance} showCluster={showCluster} />
          {isInForce(acceptance) && (
            <RevokeButton
              acceptance={acceptance}
              mayRevoke={acceptance.mayRevoke}
              onRevoked={onRevoked}
            />
          )}
        </WithAction>
      )}
    </Rows>
  );
}
