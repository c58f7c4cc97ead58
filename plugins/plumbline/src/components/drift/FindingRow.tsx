import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { PropsWithChildren } from 'react';
import { useTranslate } from '../../translation';
import { labelFinding } from '../../wording/findings';
import { RevokeButton } from '../baseline/RevokeButton';
import { WithAction } from '../display/layout';
import { Tickable } from '../display/Tickable';
import { Ticks } from './ticks';

/** What a list lets the user do to its findings. */
export type FindingControls = { ticks: Ticks; onRevoked?: () => void; disabled?: boolean };

/** A finding's details with its control: a box to tick while it is open, and a button to revoke once it is accepted. */
export function FindingRow(
  props: PropsWithChildren<FindingControls & { finding: FindingSummary }>,
) {
  const { finding, ticks, onRevoked, disabled, children } = props;
  const { state, acceptance, mayAccept } = finding;
  const t = useTranslate();
  if (state === 'open') {
    return (
      <Tickable
        label={labelFinding(t, finding)}
        ticked={ticks.has(finding)}
        disabled={disabled || !mayAccept || (ticks.isFull && !ticks.has(finding))}
        onChange={on => ticks.set([finding], on)}
      >
        {children}
      </Tickable>
    );
  }
  return (
    <WithAction>
      {children}
      {state === 'accepted' && acceptance && onRevoked && (
        <RevokeButton acceptance={acceptance} mayRevoke={mayAccept} onRevoked={onRevoked} />
      )}
    </WithAction>
  );
}
