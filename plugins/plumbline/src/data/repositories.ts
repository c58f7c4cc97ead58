import { ClusterSummary } from '@plumbline/backstage-plugin-common';

/** `git.example.com/acme/fleet`. */
export function repositoryName(repository: string): string {
  return repository.replace(/^[a-z+]+:\/\//i, '').replace(/\.git$/, '');
}

/** Whether a cluster follows the repository of a pull request. Its configuration may spell that in capitals, or for SSH. */
export function follows({ repository, repositoryUrl }: ClusterSummary, other: string): boolean {
  return (
    repositoryName(repositoryUrl ?? repository).toLowerCase() ===
    repositoryName(other).toLowerCase()
  );
}

/** `acme/fleet`. */
export function shortRepository(repository: string): string {
  return repository
    .replace(/(\.git)?\/?$/, '')
    .split(/[/:]/)
    .slice(-2)
    .join('/');
}
