import { Text } from '@backstage/ui';
import { ClusterSummary, OwnerSummary } from '@plumbline/backstage-plugin-common';
import { follows, shortRepository } from '../../data/repositories';
import { useFleetHref } from '../../navigation';
import { useTranslate } from '../../translation';
import { describeReaders } from '../../wording/keyValues';
import { Inline } from '../display/layout';
import { ForgeLink } from '../display/links';
import { PageLink } from '../display/PageLink';
import { Code } from '../display/values';
import { PagedRows } from '../places/PagedRows';
import { withNames } from '../places/places';
import { useSearch } from '../places/useSearch';
import styles from '../places/places.module.css';

type File = OwnerSummary['files'][number] & { name: string };

/** The files that these owners' renders read, each once, by path. */
export function filesOf(owners: OwnerSummary[]): File[] {
  const read = new Map(
    owners
      .flatMap(owner => owner.files)
      .map(file => [file.url ?? `${file.repository} ${file.path}`, file]),
  );
  const files = [...read.values()].sort((a, b) => a.path.localeCompare(b.path));
  return withNames(files, file => file.path);
}

function FileRow({ file, cluster }: { file: File; cluster: ClusterSummary }) {
  const { repository, path, url, readers } = file;
  const sharing = describeReaders(useTranslate(), readers);
  const href = useFleetHref({ page: 'files', query: { file: path, repository } });
  return (
    <Inline>
      <ForgeLink url={url}>
        <Code>{path}</Code>
      </ForgeLink>
      {!follows(cluster, repository) && (
        <Text color="secondary">{shortRepository(repository)}</Text>
      )}
      {sharing && <PageLink href={href}>{sharing}</PageLink>}
    </Inline>
  );
}

/** Files, linked to the forge. A shared one also leads to all who read it. */
export function Files({ files, cluster }: { files: File[]; cluster: ClusterSummary }) {
  const t = useTranslate();
  const search = useSearch(files, t('ownership.files.search'));
  return (
    <>
      {search.field && (
        <div className={styles.controls}>
          {search.field} {search.note}
        </div>
      )}
      {files.length === 0 && <Text color="secondary">{t('ownership.files.none')}</Text>}
      <PagedRows key={search.query} label={t('ownership.files.label')} items={search.found}>
        {file => <FileRow file={file} cluster={cluster} />}
      </PagedRows>
    </>
  );
}
