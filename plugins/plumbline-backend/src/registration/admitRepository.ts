import { Cluster, Settings } from '../config/Settings';
import { GitHosts } from '../forges/GitHosts';

/** The settings that decide what may be registered. */
export type AdmissionSettings = Pick<Settings, 'clusters' | 'registrable'>;

export const LONGEST_ADDRESS = 512;
const HOST = String.raw`[a-z\d][a-z\d.-]*`;
const PORT = String.raw`(?::\d{1,5})?`;
const USER = String.raw`\w[\w.-]*@`;
/** Leaves out all that git, a proxy and a forge might read differently: escapes, queries, logins, backslashes. */
const PLAIN_ADDRESS = new RegExp(
  String.raw`^(?:https?://${HOST}${PORT}/|ssh://(?:${USER})?${HOST}${PORT}/|${USER}${HOST}:/?)([\w.~/-]+)$`,
  'i',
);

/** Whether an address names a repository, and nothing but that. */
export function isPlain(address: string): boolean {
  const path = address.length <= LONGEST_ADDRESS ? PLAIN_ADDRESS.exec(address)?.[1] : undefined;
  const segments = path?.replace(/(\.git)?\/?$/, '').split('/');
  // Some servers drop a final dot, and each reader of an address drops one `.git`.
  return segments?.every(segment => segment !== '' && !/\.(git)?$/i.test(segment)) ?? false;
}

/** Blind to scheme, port and case, so that it would sooner take two repositories for one than one for two. */
function roughPlaceOf(address: string, hosts: GitHosts): string | undefined {
  const url = URL.parse(hosts.repositoryOf(address));
  return url ? `${url.hostname}${url.pathname}/`.toLowerCase() : undefined;
}

/**
 * Decides whether an entity may register the repository at an address. What it gives to fetch is built
 * from the parts that were checked, and is never SSH, for which the backend's own keys would sign in.
 * A refusal does not repeat the address, which may hold a token.
 */
export function admitRepository(
  address: string,
  settings: AdmissionSettings,
  hosts: GitHosts,
): { repository: string } | { refusal: string } {
  const spelled = address.replace(/^\w+:\/\//, scheme => scheme.toLowerCase());
  const url = isPlain(spelled) ? URL.parse(hosts.repositoryOf(spelled)) : null;
  if (!url) {
    return {
      refusal:
        'It must be the plain address of a repository, without credentials, such as https://git.example.com/teams/pay.',
    };
  }
  const isOnForge = hosts.forge(url.href) !== undefined;
  if (url.protocol !== 'https:' && !isOnForge) {
    return { refusal: 'It must begin with https://.' };
  }
  // The forges ignore case, and `repositoryOf` has lowered it. Another server may not.
  const isBelow = (path: string) =>
    `${url.pathname}/`.startsWith(isOnForge ? path.toLowerCase() : path);
  if (!settings.registrable.some(({ host, paths }) => host === url.host && paths.some(isBelow))) {
    return { refusal: 'The repository is not within plumbline.catalog.allow.' };
  }
  const place = roughPlaceOf(url.href, hosts)!;
  const configured = settings.clusters.flatMap(it => roughPlaceOf(it.repository, hosts) ?? []);
  if (configured.some(other => place.startsWith(other))) {
    return {
      refusal: 'A configured cluster reads this repository, so it cannot be registered.',
    };
  }
  // A server that is no known forge may need the suffix.
  return { repository: !isOnForge && /\.git\/?$/.test(address) ? `${url.href}.git` : url.href };
}

/** Whether the configuration still lets a registered cluster be. */
export function isAdmitted(cluster: Cluster, settings: AdmissionSettings, hosts: GitHosts) {
  return 'repository' in admitRepository(cluster.repository, settings, hosts);
}
