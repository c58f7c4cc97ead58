import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { ClusterView } from '../../data/EntityView';
import { useTranslate } from '../../translation';
import { labelFinding } from '../../wording/findings';
import { Refusal } from '../display/GuardedButton';
import { Rows } from '../display/Rows';
import { Status } from '../display/Status';
import { Tickable } from '../display/Tickable';
import { FindingDetails } from './FindingDetails';
import { LastSeen } from './LastSeen';
import { Remedies } from './Remedies';
import { hasTick, MOST_TICKS, Tick, tickOf } from './ticks';

/** Open findings, each with a box to tick. */
export function FindingChecklist(props: {
  findings: FindingSummary[];
  ticks: Tick[];
  onChange: (ticks: Tick[]) => void;
  /** The tab is about one cluster, and can link to its pull requests. A form is neither. */
  cluster?: ClusterView;
  disabled?: boolean;
}) {
  const { findings, ticks, onChange, cluster, disabled } = props;
  const t = useTranslate();
  // When all are refused, the tab says so once, at its button.
  const tellsRefusals = !cluster || findings.some(finding => finding.mayAccept);
  const full = ticks.length >= MOST_TICKS;
  const toggle = (finding: FindingSummary, ticked: boolean) => {
    const others = ticks.filter(({ id }) => id !== finding.id);
    onChange(ticked ? [...others, tickOf(finding)] : others);
  };
  return (
    <>
      <Rows
        label={t('drift.open.list')}
        items={findings}
        mustShow={finding => hasTick(ticks, finding)}
        keyOf={({ id }) => id}
      >
        {finding => (
          <Tickable
            label={labelFinding(t, finding)}
            ticked={hasTick(ticks, finding)}
            disabled={disabled || !finding.mayAccept || (full && !hasTick(ticks, finding))}
            onChange={ticked => toggle(finding, ticked)}
          >
            <FindingDetails finding={finding} showCluster={!cluster}>
              <LastSeen finding={finding} scan={cluster?.drift} />
              {!finding.mayAccept && tellsRefusals && <Refusal>{t('drift.accept.denied')}</Refusal>}
              {cluster && <Remedies finding={finding} />}
            </FindingDetails>
          </Tickable>
        )}
      </Rows>
      {full && <Status tone="plain" text={t('drift.accept.most', { count: MOST_TICKS })} />}
    </>
  );
}
