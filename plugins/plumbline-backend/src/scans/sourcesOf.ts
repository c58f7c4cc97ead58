import { StoredOwner } from '../database/renders';
import { Source } from '../database/sources';
import { Reading } from '../fetch/Reading';
import { GitHosts } from '../forges/GitHosts';
import { LONGEST_ADDRESS } from '../registration/admitRepository';

/** The repositories that a render read or tried to, with the branches that its owners follow there. */
export function sourcesOf(
  hosts: GitHosts,
  cluster: string,
  owners: StoredOwner[],
  readings: Reading[],
): Source[] {
  const reads = [
    ...owners.flatMap(({ otherReads = [] }) => otherReads),
    ...readings.flatMap(({ question, given }) =>
      'mirror' in question && given && 'url' in given
        ? { repository: given.url, branch: undefined }
        : [],
    ),
  ].filter(({ repository }) => repository.length <= LONGEST_ADDRESS);
  return [...Map.groupBy(reads, read => hosts.repositoryOf(read.repository))].map(
    ([repository, group]) => ({
      cluster,
      repository,
      address: group[0].repository,
      branches: [...new Set(group.flatMap(({ branch }) => branch ?? []))].sort(),
    }),
  );
}
