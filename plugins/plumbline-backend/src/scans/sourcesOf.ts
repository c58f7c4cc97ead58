import { StoredOwner } from '../database/renders';
import { Source } from '../database/sources';
import { Reading } from '../fetch/Reading';
import { GitHosts } from '../forges/GitHosts';
import { LONGEST_ADDRESS } from '../registration/admitRepository';

/** PostgreSQL's keys are short, and its text cannot hold every character. No such address is fetched. */
const isStorable = (address: string) =>
  address.length <= LONGEST_ADDRESS && !address.includes('\0');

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
  ].filter(({ repository }) => isStorable(repository));
  return [...Map.groupBy(reads, read => hosts.repositoryOf(read.repository))].map(
    ([repository, group]) => ({
      cluster,
      repository,
      address: group[0].repository,
      branches: [...new Set(group.flatMap(({ branch }) => branch ?? []))].sort(),
    }),
  );
}
