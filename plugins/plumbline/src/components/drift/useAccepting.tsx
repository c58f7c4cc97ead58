import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { useState } from 'react';
import { useTranslate } from '../../translation';
import { AcceptDialog } from './AcceptDialog';
import { isTickable, Tick, ticksAmong } from './ticks';

/**
 * Ticking and accepting some findings: their boxes, the props of a guarded button, and the dialog that it opens. The
 * dialog must stay mounted when the findings and the button go, since it then tells why.
 */
export function useAccepting(
  findings: FindingSummary[],
  options: {
    entity?: string;
    reload: () => void;
    onAccepted: (outcome: string, warnings: string[]) => void;
  },
) {
  const t = useTranslate();
  const [kept, keep] = useState<Tick[]>([]);
  const [isOpen, setOpen] = useState(false);
  const ticks = ticksAmong(findings, kept, keep);
  function close() {
    setOpen(false);
    options.reload();
  }
  return {
    ticks,
    button: {
      refusal: findings.some(isTickable) ? undefined : t('drift.accept.denied'),
      isDisabled: ticks.ticked.length === 0,
      onPress: () => setOpen(true),
    },
    dialog: isOpen && (
      <AcceptDialog
        entity={options.entity}
        findings={ticks.ticked}
        onAccepted={(count, warnings) => {
          keep([]);
          options.onAccepted(t('drift.accept.done', { count }), warnings);
          close();
        }}
        onClose={close}
      />
    ),
  };
}
