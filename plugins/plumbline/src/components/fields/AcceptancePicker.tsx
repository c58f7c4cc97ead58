import { useApi } from '@backstage/frontend-plugin-api';
import { AcceptanceSummary } from '@plumbline/backstage-plugin-common';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../api';
import { isInForce } from '../../data/acceptances';
import { listAll, Listing } from '../../data/listAll';
import { useTranslate } from '../../translation';
import { labelFinding } from '../../wording/findings';
import { untold } from '../../wording/problems';
import { AcceptanceDetails } from '../baseline/AcceptanceDetails';
import { Refusal } from '../display/GuardedButton';
import { Listed } from '../display/Listed';
import { Rows } from '../display/Rows';
import { Notes, Status } from '../display/Status';
import { Tickable } from '../display/Tickable';
import { EntityField, EntityFieldProps } from './EntityField';
import { Unticked } from './Unticked';

type Field = EntityFieldProps<string[]>;

/** A link can put anything in the form, and the form pads a list to its `minItems` with blanks. */
function ticksIn({ formData }: Field): string[] {
  return Array.isArray(formData) ? formData.filter(Boolean) : [];
}

function Checklist({ field, history }: { field: Field; history: Listing<AcceptanceSummary> }) {
  const t = useTranslate();
  const { onChange, disabled, readonly } = field;
  const acceptances = history.items.filter(isInForce);
  const ticks = ticksIn(field);
  const visible = acceptances
    .filter(({ id, mayRevoke }) => mayRevoke && ticks.includes(id))
    .map(({ id }) => id);
  const toggle = (id: string, ticked: boolean) =>
    onChange(ticked ? [...visible, id] : visible.filter(other => other !== id));
  return (
    <>
      <Unticked subject="acceptances" ticks={ticks} visible={visible} onChange={onChange} />
      <Rows
        label={t('drift.field.acceptances.title')}
        items={acceptances}
        mustShow={({ id }) => ticks.includes(id)}
        keyOf={({ id }) => id}
      >
        {acceptance => (
          <Tickable
            label={labelFinding(t, acceptance)}
            ticked={ticks.includes(acceptance.id)}
            disabled={disabled || readonly || !acceptance.mayRevoke}
            onChange={ticked => toggle(acceptance.id, ticked)}
          >
            <AcceptanceDetails acceptance={acceptance} showCluster />
            {!acceptance.mayRevoke && <Refusal>{t('drift.revoke.denied')}</Refusal>}
          </Tickable>
        )}
      </Rows>
      {history.complete && acceptances.length === 0 && (
        <Status tone="plain" text={t('drift.field.acceptances.none')} />
      )}
      {!history.complete && <Notes statements={untold(history.problems, [])} />}
    </>
  );
}

function Acceptances({ field, entity }: { field: Field; entity: string }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => listAll(paging => api.listAcceptances({ entity, ...paging })),
    [api, entity],
  );
  return (
    <Listed
      failure={t('drift.field.acceptances.cannotLoad')}
      load={load}
      otherwise={
        <Unticked subject="acceptances" ticks={ticksIn(field)} onChange={field.onChange} />
      }
    >
      {history => <Checklist field={field} history={history} />}
    </Listed>
  );
}

/** The form field `PlumblineAcceptancePicker`: an entity's acceptances that are in force. Its value is a list of ids. */
export function AcceptancePicker(field: Field) {
  return (
    <EntityField field={field} subject="acceptances">
      {entity => <Acceptances field={field} entity={entity} />}
    </EntityField>
  );
}
