import { Text } from '@backstage/ui';
import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { useState } from 'react';
import { useTranslate } from '../../../translation';
import { groupFindings } from '../../../wording/fleet/findingGroups';
import { Statement } from '../../../wording/statement';
import { GuardedButton } from '../../display/GuardedButton';
import { Rows } from '../../display/Rows';
import { Notes } from '../../display/Status';
import { AcceptDialog } from '../../drift/AcceptDialog';
import { MOST_TICKS } from '../../drift/ticks';
import { Fleet } from '../useFleet';
import { GroupRow } from './GroupRow';
import { isTickable, useTicks } from './useTicks';
import styles from '../fleet.module.css';

/** Findings, with equal ones grouped, to accept or to revoke. `all` has those that the filters hide too. */
export function FindingGroups(props: {
  findings: FindingSummary[];
  all: FindingSummary[];
  fleet: Fleet;
}) {
  const { findings, all, fleet } = props;
  const t = useTranslate();
  const ticks = useTicks(findings);
  const [accepting, setAccepting] = useState(false);
  const [outcome, setOutcome] = useState<Statement[]>([]);
  const count = ticks.ticked.length;
  const refusal = findings.some(isTickable) ? undefined : t('drift.accept.denied');

  function finish(text: string, warnings: string[] = []) {
    setAccepting(false);
    ticks.clear();
    setOutcome([
      { tone: 'plain', text },
      ...warnings.map((it): Statement => ({ tone: 'warning', text: it })),
    ]);
    fleet.reload();
  }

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
          <GroupRow
            group={group}
            all={all}

            fleet={fleet}
            ticks={ticks}
            onRevoked={() => finish(t('drift.revoke.done'))}
          />
        )}
      </Rows>
      {findings.some(({ state }) => state === 'open') && (
        <div className={styles.actions}>
          <Text color="secondary">
            {ticks.isFull && t('drift.accept.most', { count: MOST_TICKS })}
            {count === 0 && !refusal && t('fleet.drift.tickFirst')}
          </Text>
          <GuardedButton
            refusal={refusal}
            isDisabled={count === 0}
            onPress={() => setAccepting(true)}
          >
            {count > 0 ? t('fleet.drift.accept', { count }) : t('drift.accept.action')}
          </GuardedButton>
        </div>
      )}
      {accepting && (
        <AcceptDialog
          findings={ticks.ticked}

          onAccepted={(done, warnings) => finish(t('drift.accept.done', { count: done }), warnings)}
          onClose={() => {
            setAccepting(false);
            fleet.reload();
          }}
        />
      )}
    </div>
  );
}
