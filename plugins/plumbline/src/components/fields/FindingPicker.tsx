import { useApi } from '@backstage/frontend-plugin-api';
import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../api';
import { listAll, Listing } from '../../data/listAll';
import { useTranslate } from '../../translation';
import { untold } from '../../wording/problems';
import { Listed } from '../display/Listed';
import { Notes, Status } from '../display/Status';
import { FindingList } from '../drift/FindingList';
import { Tick, tickOf, ticksAmong } from '../drift/ticks';
import { EntityField, EntityFieldProps } from './EntityField';
import { Unticked } from './Unticked';

type Field = EntityFieldProps<Tick[]>;

/** A link can put anything in the form, and the form pads a list to its `minItems` with blanks. */
function ticksIn({ formData }: Field): Tick[] {
  return Array.isArray(formData) ? formData.filter(tick => tick?.id) : [];
}

function Checklist({ field, findings }: { field: Field; findings: Listing<FindingSummary> }) {
  const t = useTranslate();
  const { onChange, disabled, readonly } = field;
  const { items, complete, problems } = findings;
  const kept = ticksIn(field);
  const ticks = ticksAmong(items, kept, onChange);
  return (
    <>
      <Unticked
        subject="findings"
        ticks={kept}
        visible={ticks.ticked.map(tickOf)}
        onChange={onChange}
      />
      <FindingList
        label={t('drift.open.list')}
        findings={items}
        ticks={ticks}
        disabled={disabled || readonly}
      />
      {complete && items.length === 0 && (
        <Status tone="plain" text={t('drift.field.findings.none')} />
      )}
      {!complete && (
        <Notes
          statements={[
            { tone: 'unknown', text: t('drift.field.findings.incomplete') },
            ...untold(problems, []),
          ]}
        />
      )}
    </>
  );
}

function OpenFindings({ field, entity }: { field: Field; entity: string }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => listAll(paging => api.listFindings({ entity, state: ['open'], ...paging })),
    [api, entity],
  );
  return (
    <Listed
      failure={t('drift.field.findings.cannotLoad')}
      load={load}
      otherwise={<Unticked subject="findings" ticks={ticksIn(field)} onChange={field.onChange} />}
    >
      {findings => <Checklist field={field} findings={findings} />}
    </Listed>
  );
}

/** The form field `PlumblineFindingPicker`: an entity's open findings. Its value is a list of `{ id, digest }`. */
export function FindingPicker(field: Field) {
  return (
    <EntityField field={field} subject="findings">
      {entity => <OpenFindings field={field} entity={entity} />}
    </EntityField>
  );
}
