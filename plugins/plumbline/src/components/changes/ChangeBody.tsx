import { ValueObject } from '@plumbline/model';
import { useMemo } from 'react';
import { DiffRow } from '../../data/diffRows';
import { useTranslate } from '../../translation';
import { lineDiff } from '../../wording/lineDiff';
import { yamlDiff } from '../../wording/yamlDiff';
import { Fold } from '../display/Fold';
import { useGradually } from '../display/useGradually';
import { DiffLines } from './DiffLines';
import { FieldNote } from './FieldNote';
import { FieldRow } from './FieldRow';

type Props = { row: DiffRow; isSplit: boolean };

function WholeObject({ row, isSplit, manifest }: Props & { manifest: ValueObject }) {
  const t = useTranslate();
  const isRemoved = row.change.action === 'removed';
  const lines = useMemo(
    () => (isRemoved ? lineDiff(t, manifest) : lineDiff(t, undefined, manifest)),
    [t, isRemoved, manifest],
  );
  return <DiffLines lines={lines} isSplit={isSplit} />;
}

function AsYaml({ row, isSplit }: Props) {
  const t = useTranslate();
  const lines = useMemo(() => yamlDiff(t, row.change.fields), [t, row]);
  return (
    <DiffLines
      lines={lines}
      isSplit={isSplit}
      noteOn={field => <FieldNote row={row} field={field} />}
    />
  );
}

function AsFields({ row, isSplit }: Props) {
  const [fields, more] = useGradually(row.change.fields, 20);
  return (
    <>
      {fields.map(field => (
        <FieldRow key={field.path} row={row} field={field} isSplit={isSplit} />
      ))}
      {more && <div>{more}</div>}
    </>
  );
}

/** The fields that change in an object, or the whole of one that comes or goes. */
export function ChangeBody({ asYaml, ...props }: Props & { asYaml: boolean }) {
  const t = useTranslate();
  const { fields, manifest } = props.row.change;
  const whole = manifest && <WholeObject {...props} manifest={manifest} />;
  return (
    <>
      {fields.length > 0 && (asYaml ? <AsYaml {...props} /> : <AsFields {...props} />)}
      {whole && (asYaml ? whole : <Fold title={t('changes.row.manifest')}>{whole}</Fold>)}
    </>
  );
}
