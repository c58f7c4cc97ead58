import { FieldChange } from '@plumbline/model';
import { Fragment, ReactNode, useMemo } from 'react';
import { useTranslate } from '../../translation';
import { pairLines } from '../../wording/pairLines';
import { FieldLine } from '../../wording/yamlDiff';
import { useGradually } from '../display/useGradually';
import display from '../display/display.module.css';
import styles from './changes.module.css';

type Props = {
  lines: FieldLine[];
  /** What stands below the last line of a field. */
  noteOn?: (field: FieldChange) => ReactNode;
};

const STEP = 40;

function Line({ line }: { line: FieldLine }) {
  return (
    <span className={display.line} data-sign={line.sign}>
      {`${line.sign === '@' ? '⋯' : line.sign} ${line.text}`}
    </span>
  );
}

function Unified({ lines, noteOn }: Props) {
  const [shown, more] = useGradually(lines, STEP);
  return (
    <div>
      <div className={`${display.code} ${display.lines}`}>
        {shown.map((line, index) => (
          <Fragment key={index}>
            <Line line={line} />
            {line.field && <div className={styles.note}>{noteOn?.(line.field)}</div>}
          </Fragment>
        ))}
      </div>
      {more}
    </div>
  );
}

function SideBySide({ lines, noteOn }: Props) {
  const t = useTranslate();
  const pairs = useMemo(() => pairLines(lines), [lines]);
  const [shown, more] = useGradually(pairs, STEP);
  return (
    <div>
      <table className={`${display.code} ${styles.sides}`}>
        <thead>
          <tr>
            <th scope="col">{t('changes.lines.before')}</th>
            <th scope="col">{t('changes.lines.after')}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ before, after }, index) => {
            const field = after?.field ?? before?.field;
            return (
              <tr key={index}>
                <td>{before && <Line line={before} />}</td>
                <td>
                  {after && <Line line={after} />}
                  {field && <div className={styles.note}>{noteOn?.(field)}</div>}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {more}
    </div>
  );
}

/** The lines of a diff, in one column or in two. */
export function DiffLines({ isSplit, ...props }: Props & { isSplit?: boolean }) {
  return isSplit ? <SideBySide {...props} /> : <Unified {...props} />;
}
