import { useApi } from '@backstage/frontend-plugin-api';
import { Text } from '@backstage/ui';
import { FileSummary, Page } from '@plumbline/backstage-plugin-common';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { useTranslate } from '../../../translation';
import { Inline } from '../../display/layout';
import { Listed } from '../../display/Listed';
import { Rows } from '../../display/Rows';
import { Code } from '../../display/values';
import { Empty } from '../Empty';
import { FleetLink } from '../FleetLink';
import { Footnote } from '../Footnote';
import { Gaps } from '../Gaps';
import { Fleet } from '../useFleet';
import { RepositoryNote } from './RepositoryNote';

const MOST_FILES = 20;

function Found({ page, fleet }: { page: Page<FileSummary>; fleet: Fleet }) {
  const t = useTranslate();
  const more = page.totalItems - page.items.length;
  return (
    <>
      <Gaps of={page} />
      {page.totalItems === 0 && <Empty sure={page.complete}>{t('fleet.files.noneFits')}</Empty>}
      <Rows
        label={t('fleet.files.found')}
        items={page.items}
        keyOf={it => `${it.repository} ${it.path}`}
      >
        {({ path, repository, readers }) => (
          <Inline>
            <FleetLink page="files" query={{ file: path, repository }}>
              <Code>{path}</Code>
            </FleetLink>
            <RepositoryNote repository={repository} fleet={fleet} />
            <Footnote>
              {readers > 0
                ? t('fleet.files.readers', { count: readers })
                : t('fleet.files.noReaders')}
            </Footnote>
          </Inline>
        )}
      </Rows>
      {more > 0 && <Text color="secondary">{t('fleet.files.more', { count: more })}</Text>}
    </>
  );
}

/** The first files whose path holds a text, each linked to its readers. */
export function FileSearch({ search, fleet }: { search: string; fleet: Fleet }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => api.listFiles({ ...fleet.scope, search: search || undefined, limit: MOST_FILES }),
    [api, fleet, search],
  );
  return (
    <Listed key={search} failure={t('fleet.files.cannotSearch')} load={load}>
      {page => <Found page={page} fleet={fleet} />}
    </Listed>
  );
}
