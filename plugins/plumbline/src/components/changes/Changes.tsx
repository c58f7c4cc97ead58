import { Flex, Text } from '@backstage/ui';
import { ChangeSummary } from '@plumbline/backstage-plugin-common';
import { useMemo } from 'react';
import { consequencesOf, diffRows, subjectOf } from '../../data/diffRows';
import { groupByChart, NamedRow } from '../../data/groupByChart';
import { useTranslate } from '../../translation';
import { fullName } from '../../wording/names';
import { Toggles } from '../display/Toggles';
import { Gone } from '../places/Gone';
import { PagedRows } from '../places/PagedRows';
import { withNames } from '../places/places';
import { Choices, useChoices } from '../places/useChoices';
import { useSearch } from '../places/useSearch';
import { ChangeRow } from './ChangeRow';
import { ChartRows } from './ChartRows';
import { Consequences } from './Consequences';
import styles from '../places/places.module.css';

/** A diff as people read it: its consequences, then each change, folded. The URL keeps the way it is shown. */
export function Changes(props: {
  changes: ChangeSummary[];
  /** A diff without one is an excerpt: its rows link into the pull request's whole diff. */
  section?: 'pull-requests' | 'unapplied';
  /** What a row's link needs besides, to come back to this diff. */
  context?: Choices;
}) {
  const { changes, section, context } = props;
  const t = useTranslate();
  const { chosen, choose, hrefWith } = useChoices(section ?? 'pull-requests');
  const consequences = useMemo(() => consequencesOf(changes), [changes]);
  const rows = useMemo(
    () =>
      withNames(
        diffRows(changes),
        ({ change, clusters }) => `${clusters.join()}/${fullName(subjectOf(change))}`,
      ),
    [changes],
  );
  const search = useSearch(rows, t('changes.search'));
  const param = section === 'unapplied' ? 'unapplied' : 'change';
  const current = section && chosen(param);
  const asYaml = chosen('diff') === 'yaml';
  const isSplit = chosen('layout') === 'split';
  const entries = useMemo(() => groupByChart(search.found), [search.found]);
  const show = (row: NamedRow) => (
    <ChangeRow
      row={row}
      href={hrefWith({ ...context, [param]: row.name })}
      namedBy={row.name === current ? param : undefined}
      asYaml={asYaml}
      isSplit={isSplit}
    />
  );
  return (
    <Flex direction="column" gap="2">
      <Consequences consequences={consequences} />
      <div className={styles.controls}>
        <Toggles
          label={t('changes.mode.label')}
          options={[
            { id: 'fields', label: t('changes.mode.fields') },
            { id: 'yaml', label: t('changes.mode.yaml') },
          ]}
          value={asYaml ? 'yaml' : 'fields'}
          onChange={diff => choose({ ...context, diff })}
        />
        <Toggles
          label={t('changes.layout.label')}
          options={[
            { id: 'unified', label: t('changes.layout.unified') },
            { id: 'split', label: t('changes.layout.split') },
          ]}
          value={isSplit ? 'split' : 'unified'}
          onChange={layout => choose({ ...context, layout })}
        />
        {search.field}
        {asYaml && changes.some(({ fields }) => fields.length > 0) && (
          <Text variant="body-small" color="secondary">
            {t('changes.onlyChanged')}
          </Text>
        )}
      </div>
      {search.note}
      {current && !rows.some(({ name }) => name === current) && (
        <Gone place={param} text={t('changes.gone', { name: current })} />
      )}
      <PagedRows
        key={search.query}
        label={t('changes.list')}
        items={entries}
        current={entries.find(entry => entry.rows.some(({ name }) => name === current))?.name}
      >
        {entry =>
          entry.ofChart ? (
            <ChartRows
              rows={entry.rows}
              current={current}
              isAlone={entries.length === 1 || search.query !== ''}
            >
              {show}
            </ChartRows>
          ) : (
            show(entry.rows[0])
          )
        }
      </PagedRows>
    </Flex>
  );
}
