import { useApi } from '@backstage/frontend-plugin-api';
import { Alert, Select } from '@backstage/ui';
import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { useState } from 'react';
import { plumblineApiRef } from '../../api';
import { statusOf } from '../../data/errors';
import { listAll } from '../../data/listAll';
import { useTranslate } from '../../translation';
import { describeRefusal } from '../../wording/errors';
import { ReasonDialog } from '../baseline/ReasonDialog';
import { Rows } from '../display/Rows';
import { Status } from '../display/Status';
import { FindingDetails } from './FindingDetails';
import { hasTick, tickOf } from './ticks';

const DAY_MS = 24 * 60 * 60 * 1000;
const TERMS_IN_DAYS = [1, 7, 30, 90, 365];

/** Accepts findings at the values on show. Those change only after a conflict, which it then tells. */
export function AcceptDialog(props: {
  /** Narrows the search for the new values after a conflict. */
  entity?: string;
  findings: FindingSummary[];
  onAccepted: (amount: number, warnings: string[]) => void;
  onClose: () => void;
}) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const [ticked] = useState(props.findings);
  const [findings, setFindings] = useState(ticked);
  const [expiry, setExpiry] = useState('30');
  // A retry then repeats the very same request.
  const [openedAt] = useState(Date.now());

  const refusalOf = (error: unknown) =>
    describeRefusal(error, { denied: t('drift.accept.denied'), failed: t('drift.accept.failed') });

  async function catchUp(conflict: unknown): Promise<string> {
    const lists = await Promise.all(
      [...new Set(findings.map(({ owner }) => owner.cluster))].map(cluster =>
        listAll(paging =>
          api.listFindings({ entity: props.entity, cluster, state: ['open'], ...paging }),
        ),
      ),
    );
    const items = lists.flatMap(list => list.items);
    const current = items.filter(({ id }) => findings.some(finding => finding.id === id));
    const changed = current.filter(finding => !hasTick(findings, finding)).length;
    const gone = findings.length - current.length;
    setFindings(current);
    if (changed + gone === 0) {
      return refusalOf(conflict);
    }
    return [
      t('drift.accept.nothing'),
      changed > 0 && t('drift.accept.changed', { count: changed }),
      gone > 0 && t('drift.accept.gone', { count: gone }),
    ]
      .filter(Boolean)
      .join(' ');
  }

  async function accept(reason: string) {
    const expiresAt =
      expiry === 'never' ? undefined : new Date(openedAt + Number(expiry) * DAY_MS).toISOString();
    try {
      const { warnings } = await api.accept({ findings: findings.map(tickOf), reason, expiresAt });
      props.onAccepted(findings.length, warnings);
      return undefined;
    } catch (error) {
      const refusal = refusalOf(error);
      return statusOf(error) === 409 ? catchUp(error).catch(() => refusal) : refusal;
    }
  }

  const reverted = findings.filter(finding => finding.reverts).length;
  const expiries = [
    ...TERMS_IN_DAYS.map(count => ({
      id: String(count),
      label: t('drift.accept.inDays', { count }),
    })),
    { id: 'never', label: t('drift.accept.never') },
  ];

  return (
    <ReasonDialog
      title={t('drift.accept.title', { count: findings.length })}
      action={t('drift.accept.action')}
      disabled={findings.length === 0}
      onSubmit={accept}
      onClose={props.onClose}
      fields={
        <Select
          label={t('drift.accept.expires')}
          description={t('drift.accept.expiresNote')}
          options={expiries}
          value={expiry}
          onChange={key => setExpiry(String(key))}
        />
      }
    >
      <Rows label={t('drift.accept.list')} items={findings} step={100} keyOf={({ id }) => id}>
        {finding => (
          <>
            <FindingDetails finding={finding} showCluster />
            {!hasTick(ticked, finding) && (
              <Status tone="danger" text={t('drift.accept.changedSinceTick')} />
            )}
          </>
        )}
      </Rows>
      {reverted > 0 && (
        <Alert
          status="warning"
          icon
          title={t(
            reverted < findings.length ? 'drift.accept.revertsSome' : 'drift.accept.revertsAll',
            { count: reverted },
          )}
          description={t('drift.accept.revertsNote')}
        />
      )}
    </ReasonDialog>
  );
}
