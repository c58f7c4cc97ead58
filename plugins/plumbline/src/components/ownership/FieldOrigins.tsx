import { useApi } from '@backstage/frontend-plugin-api';
import { Text } from '@backstage/ui';
import { LinkedOrigin, ObjectSummary, OriginSummary } from '@plumbline/backstage-plugin-common';
import { isHidden, isUnknown } from '@plumbline/model';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../api';
import { listAll } from '../../data/listAll';
import { useTranslate } from '../../translation';
import { untold } from '../../wording/problems';
import { because } from '../../wording/statement';
import { YamlLine } from '../../wording/yamlLines';
import { Inline } from '../display/layout';
import { OriginLink } from '../display/links';
import { Listed } from '../display/Listed';
import { Notes, Status } from '../display/Status';
import { Code } from '../display/values';
import { ChartDefault } from './ChartDefault';
import styles from './manifest.module.css';

const variableOf = ({ by }: OriginSummary) => by.match(/^variable (.+)/)?.[1];

function Deed({ step }: { step: OriginSummary }) {
  const { by, removed } = step;
  const t = useTranslate();
  const variable = variableOf(step);
  if (variable) {
    return t('ownership.origins.variable', { name: <Code>{variable}</Code> });
  }
  const value = by.match(/^value (.+)/)?.[1];
  if (value) {
    return t('ownership.origins.value', { name: <Code>{value}</Code> });
  }
  if (removed) {
    return t('ownership.origins.removes', { by: <Code>{by}</Code> });
  }
  return by === 'resource'
    ? t('ownership.origins.declares')
    : t('ownership.origins.sets', { by: <Code>{by}</Code> });
}

function Step({ step, values }: { step: OriginSummary; values?: LinkedOrigin }) {
  const t = useTranslate();
  if (step.by === 'chart default') {
    return <ChartDefault values={values} />;
  }
  return (
    <>
      {step.origin ? <OriginLink origin={step.origin} /> : <em>{t('ownership.origins.noFile')}</em>}
      <Text color="secondary">
        <Deed step={step} />
      </Text>
    </>
  );
}

function Steps(props: { steps: OriginSummary[]; mayWin: boolean; values?: LinkedOrigin }) {
  const { steps, mayWin, values } = props;
  const t = useTranslate();
  // Several variables each fill in a part of the value.
  const hasWinner = mayWin && steps.length > 1 && steps.filter(variableOf).length <= 1;
  return (
    <ol>
      {steps.map((step, index) => (
        <li key={index}>
          <Inline>
            <Step step={step} values={values} />
            {hasWinner && index === steps.length - 1 && (
              <Status pill prominent tone="plain" text={t('ownership.origins.wins')} />
            )}
          </Inline>
        </li>
      ))}
    </ol>
  );
}

/** The lines in Git that set one field of an object, in the order in which they did. */
export function FieldOrigins(props: {
  object: ObjectSummary;
  line: YamlLine;
  /** Where a value would be set, if a chart makes the object. */
  values?: LinkedOrigin;
}) {
  const { object, line, values } = props;
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const { path, value } = line;
  const load = useCallback(
    () => listAll(paging => api.listOrigins({ object: object.id, path, ...paging })),
    [api, object, path],
  );
  // Each line of a map or a list may have set another part of it.
  const isOneValue =
    typeof value !== 'object' || value === null || isHidden(value) || isUnknown(value);
  return (
    <div
      role="group"
      aria-label={t('ownership.origins.label', { field: path })}
      aria-live="polite"
      className={styles.origins}
    >
      <Text weight="bold">{t('ownership.origins.label', { field: <Code>{path}</Code> })}</Text>
      {isHidden(value) && <Status tone="plain" text={t('ownership.origins.hidden')} />}
      {isUnknown(value) && (
        <Status tone="unknown" text={because(t('ownership.origins.unknown'), value.$unknown)} />
      )}
      <Listed failure={t('ownership.origins.cannotLoad')} load={load}>
        {({ items, complete, problems }) => (
          <>
            {items.length > 0 ? (
              <Steps values={values} steps={items} mayWin={complete && isOneValue} />
            ) : (
              <Status tone="unknown" text={t('ownership.origins.none')} />
            )}
            {!complete && items.length > 0 && (
              <Status tone="unknown" text={t('ownership.origins.incomplete')} />
            )}
            <Notes statements={untold(problems, [])} />
          </>
        )}
      </Listed>
    </div>
  );
}
