import { Text } from '@backstage/ui';
import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { useState } from 'react';
import { useTranslate } from '../../../translation';
import { groupFindings } from '../../../wording/fleet/findingGroups';
import { Statement } from '../../../wording/statement';
import { GuardedButton } from '../../display/GuardedButton';
import { Rows } from '../../display/Rows';
import { Notes } from '../../display/Status';
import { MOST_TICKS } from '../../drift/ticks';
import { useAccepting } from '../../drift/useAccepting';
import { Fleet } from '../useFleet';
import { GroupRow } from './GroupRow';
import styles from '../fleet.module.css';

/** Findings, with equal ones grouped, to accept or to revoke. `all` has those that the filters hide too. */
export function FindingGroups(props: {
  findings: FindingSummary[];
  all: FindingSummary[];
  fleet: Fleet;
}) {
  const { findings, all, fleet } = props;
  const t = useTranslate();
  const [outcome, setOutcome] = useState<Statement[]>([]);
  function tell(text: string, warnings: string[] = []) {
    setOutcome([
      { tone: 'plain', text },
      ...warnings.map((it): Statement => ({ tone: 'warning', text: it })),
    ]);
  }
  function onRevoked() {
    tell(t('drift.revoke.done'));
    fleet.reload();
  }
  const { ticks, button, dialog } = useAccepting(findings, {
    reload: fleet.reload,
    onAccepted: tell,
  });
  const count = ticks.ticked.length;

  return (
    <div>
      <div role="status">
        <Notes statements={outcome} />
      </div>
      <Rows
        label={t('fleet.drift.groups')}
        items={groupFindings(findings)}
        step={25}
        keyOf={({ key }) => key}
      >
        {group => (
          <GroupRow group={group} all={all} fleet={fleet} ticks={ticks} onRevoked={onRevoked} />
        )}
      </Rows>
      {findings.some(({ state }) => state === 'open') && (
        <div className={styles.actions}>
          <Text color="secondary">
            {ticks.isFull && t('drift.accept.most', { count: MOST_TICKS })}
            {count === 0 && !button.refusal && t('fleet.drift.tickFirst')}
          </Text>
          <GuardedButton {...button}>
            {count > 0 ? t('fleet.drift.accept', { count }) : t('drift.accept.action')}
          </GuardedButton>
        </div>
      )}
      {dialog}
    </div>
  );
}
