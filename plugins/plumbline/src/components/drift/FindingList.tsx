import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { ClusterView } from '../../data/EntityView';
import { useTranslate } from '../../translation';
import { Refusal } from '../display/GuardedButton';
import { Rows } from '../display/Rows';
import { Status } from '../display/Status';
import { FindingDetails } from './FindingDetails';
import { FindingControls, FindingRow } from './FindingRow';
import { LastSeen } from './LastSeen';
import { Remedies } from './Remedies';
import { MOST_TICKS } from './ticks';

/** Findings in one state, each with its control. */
export function FindingList(
  props: FindingControls & {
    label: string;
    findings: FindingSummary[];
    /** The tab is about one cluster, and can link to its pull requests. A form is neither. */
    cluster?: ClusterView;
  },
) {
  const { label, findings, cluster, ...controls } = props;
  const t = useTranslate();
  const areOpen = findings.some(({ state }) => state === 'open');
  // When all are refused, the tab says so once, at its button.
  const tellsRefusals = areOpen && (!cluster || findings.some(finding => finding.mayAccept));
  return (
    <>
      <Rows label={label} items={findings} mustShow={controls.ticks.has} keyOf={({ id }) => id}>
        {finding => (
          <FindingRow finding={finding} {...controls}>
            <FindingDetails finding={finding} showCluster={!cluster}>
              <LastSeen finding={finding} scan={cluster?.drift} />
              {!finding.mayAccept && tellsRefusals && <Refusal>{t('drift.accept.denied')}</Refusal>}
              {cluster && <Remedies finding={finding} />}
            </FindingDetails>
          </FindingRow>
        )}
      </Rows>
      {areOpen && controls.ticks.isFull && (
        <Status tone="plain" text={t('drift.accept.most', { count: MOST_TICKS })} />
      )}
    </>
  );
}
