import { FileSummary, Page } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { readUnreadFiles } from '../database/renders';
import { ClusterView, ownersIn } from '../views/ClusterView';
import { countReaders, fileKey, FileRead, filesRead, summarizeFile } from '../views/filesRead';
import { renderGaps } from '../views/gaps';
import { Scope } from '../views/Scope';
import { pageOf, PageQuery } from './paging';

const PARTLY_HIDDEN: Problem = {
  code: 'readers-hidden',
  severity: 'error',
  message: 'Unread files are listed only for a repository whose clusters you may all see whole.',
};

/** `GET /files`. A file is unread when no owner in any cluster reads it, so no entity has such a file. */
export async function listFiles(
  scope: Scope,
  query: PageQuery & { search?: string; unread?: boolean },
): Promise<Page<FileSummary>> {
  const { db, fleet, hosts, partlyHidden, views } = scope;
  const repositoryOf = (view: ClusterView) => hosts.repositoryOf(view.cluster.repository);
  const whole = views.filter(view => !view.entity && !partlyHidden.has(repositoryOf(view)));
  const unread = await readUnreadFiles(
    db,
    whole.map(view => view.cluster.name),
  );
  const search = query.search?.toLowerCase() ?? '';
  const filesIn = (view: ClusterView): FileRead[] => [
    ...(query.unread ? [] : ownersIn(view).flatMap(owner => filesRead(scope, view, owner))),
    ...(unread.get(view.cluster.name) ?? []).map(file => ({ ...view.render!, file })),
  ];
  const files = views
    .flatMap(filesIn)
    .filter(({ file }) => file.toLowerCase().includes(search))
    .filter(read => !query.unread || countReaders(scope, read) === 0);

  // Any cluster of the repository that does not render may be the one that reads a file.
  const repositories = new Set(whole.map(repositoryOf));
  const readers = query.unread ? fleet.filter(it => repositories.has(repositoryOf(it))) : views;
  const isHidden = query.unread && views.some(view => partlyHidden.has(repositoryOf(view)));
  const page = pageOf([...Map.groupBy(files, fileKey)], ([key]) => [key], query, [
    ...scope.problems,
    ...readers.flatMap(renderGaps),
    ...(isHidden ? [PARTLY_HIDDEN] : []),
  ]);
  return { ...page, items: page.items.map(([, [read]]) => summarizeFile(scope, read)) };
}
