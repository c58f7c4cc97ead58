import { authorizationFor, ExternalError, findAllowed, notAllowed } from '@plumbline/engine';
import { Settings } from '../config/Settings';
import { GitHosts } from '../forges/GitHosts';
import { admitRepository, isPlain, LONGEST_ADDRESS } from '../registration/admitRepository';

/** What says where the backend may read, and how. */
export type Places = { hosts: GitHosts; settings: Settings };

/** For whom a task fetches. */
export type Client = {
  /** Whether the cluster is in the configuration. One that an entity has registered is not trusted. */
  trusted: boolean;
  /** For a pull request, whose author chooses the addresses. `merged` has those that its clusters read already. */
  proposal?: { fork: boolean; merged: Set<string> };
};

/** What to give `Mirrors`. The header is for a host that has no credentials in `integrations`. */
export type Source = { address: string; authorization?: string };

/** Whether an address comes from a fork, whose author may be anyone. */
export const isStrangers = ({ proposal }: Client, address: string) =>
  proposal !== undefined && proposal.fork && !proposal.merged.has(address);

const refusal = (message: string) => new ExternalError('fetch-not-allowed', message);

/**
 * Decides whether a repository that a manifest names may be fetched. Only an address of the configuration
 * is ever fetched over SSH, for which the backend's own keys would sign in.
 */
export function admitSource(
  named: string,
  client: Client,
  { settings, hosts }: Places,
): Source | ExternalError {
  if (named.length > LONGEST_ADDRESS) {
    return refusal(`The address of a repository may have ${LONGEST_ADDRESS} characters.`);
  }
  const address = named.replace(/^(https?:\/\/)[^/]*@/i, '$1');
  const repository = hosts.repositoryOf(address);
  if (isStrangers(client, repository)) {
    return refusal(`A pull request from a fork may not add the repository ${repository}.`);
  }
  if (!client.trusted) {
    const admitted = admitRepository(address, settings, hosts);
    return 'refusal' in admitted
      ? refusal(`A registered cluster may not read ${repository}. ${admitted.refusal}`)
      : { address: admitted.repository };
  }
  const configured = settings.clusters.find(
    cluster => !cluster.mistake && hosts.repositoryOf(cluster.repository) === repository,
  );
  // A pull request must not open one cluster's repository to those who may only propose to another.
  if (configured && (client.proposal?.merged.has(repository) ?? true)) {
    return { address: configured.repository };
  }
  if (!isPlain(address)) {
    return refusal(
      'Only the plain address of a repository is fetched, such as https://git.example.com/acme/cart.',
    );
  }
  // A server that is no known forge may need the suffix.
  const url =
    hosts.repositoryUrl(address) ?? repository + (/\.git\/?$/.test(address) ? '.git' : '');
  const allowed = findAllowed(settings.fetch.allow, { url });
  return allowed
    ? { address: url, authorization: authorizationFor(allowed, new URL(url)) }
    : notAllowed({ url });
}
