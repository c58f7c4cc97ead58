import { useTranslate } from '../../../translation';
import styles from '../fleet.module.css';
import { Panel } from '../Panel';
import { SearchBox } from '../SearchBox';
import { useFilters } from '../useFilters';
import { Fleet } from '../useFleet';
import { FileSearch } from './FileSearch';
import { Readers } from './Readers';
import { UnreadFiles } from './UnreadFiles';

/** Who reads a file, and which YAML files nobody does. */
export function FilesPage({ fleet }: { fleet: Fleet }) {
  const t = useTranslate();
  const [{ search, file, repository }] = useFilters();
  return (
    <>
      <Panel title={t('fleet.files.title')}>
        <div className={styles.controls}>
          <SearchBox label={t('fleet.files.search')} />
        </div>
        {search && <FileSearch search={search.trim()} fleet={fleet} />}
        {!search && file && (
          <Readers
            key={`${repository} ${file}`}
            file={file}
            repository={repository}
            fleet={fleet}
          />
        )}
      </Panel>
      <UnreadFiles fleet={fleet} />
    </>
  );
}
