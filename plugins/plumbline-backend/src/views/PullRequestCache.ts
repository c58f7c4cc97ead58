import { Knex } from 'knex';
import { readChanges } from '../database/changes';
import { readPullRequests, readPullRequestVersions } from '../database/pullRequests';
import { inBatches } from '../database/queries';
import { OpenPullRequest } from '../database/StoredPullRequest';

/** Every open pull request, in memory. Only those that were written since the last request are read again. */
export class PullRequestCache {
  #pulls: readonly OpenPullRequest[] = [];

  /** Those of this transaction. While none has changed, it is the very same list. */
  async read(tx: Knex): Promise<readonly OpenPullRequest[]> {
    const versions = await readPullRequestVersions(tx);
    const last = this.#pulls;
    if (versions.length === last.length && last.every((it, at) => it.version === versions[at])) {
      return last;
    }
    const known = new Map(last.map(pull => [pull.version, pull]));
    await inBatches(
      versions.filter(version => !known.has(version)),
      async batch => {
        const pulls = await readPullRequests(tx, 'version', batch);
        const ids = pulls.flatMap(({ id, diff }) => (diff ? id : []));
        const changes = Map.groupBy(
          await readChanges(tx, 'pull_request_id', ids),
          it => it.pullRequest,
        );
        pulls.forEach(pull =>
          known.set(pull.version, { ...pull, changes: changes.get(pull.id) ?? [] }),
        );
      },
    );
    this.#pulls = versions.map(version => known.get(version)!);
    return this.#pulls;
  }
}
