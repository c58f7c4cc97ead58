import { webHostOf } from '@plumbline/model';
import { ExternalError } from '../ExternalError';
import { DownloadRequest } from './Fetcher';

/** A place that may be fetched from. */
export interface AllowedSource {
  /** With its port, if that is not the usual one. `*.example.com` is every host below that name. */
  host: string;
  /** By whole segments. Without any, the whole host. */
  paths?: string[];
  username?: string;
  password?: string;
  /** Whether the password may be sent without TLS. To this machine it always may. */
  insecure?: boolean;
}

type Address = Pick<DownloadRequest, 'url' | 'registry'>;

/** As a URL, or as scp writes it. In any freer spelling, git may see another host or path than we do. */
const SSH =
  /^(?:ssh:\/\/(?:[\w.+-]+@)?([\w.-]+|\[[\da-f:]+\])(?::\d+)?\/|(?:[\w.+-]+@)?([\w.-]+):(?!\/\/|:))([^\s?#\\]*)$/i;
/** A server may decode these after we have judged the path, and so leave the allowed folder. */
const DISGUISED_STEP = /%2f|%5c|%25|(^|\/)(\.|%2e){1,2};/i;
const REGISTRY_PATH = /^\/v2(\/.*)\/(?:manifests|blobs|tags)\/[^/]*$/;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const segmentsOf = (path: string) =>
  path
    .replace(/\.git\/?$/, '')
    .split('/')
    .filter(Boolean);

/** What the allow-list judges of an address. Only HTTP and SSH have a place. */
function placeOf({ url, registry }: Address): { host: string; path: string } | undefined {
  const ssh = SSH.test(url) && URL.parse(url.replace(SSH, 'ssh://$1$2/$3'));
  if (ssh) {
    return { host: webHostOf(ssh.hostname.toLowerCase()), path: ssh.pathname };
  }
  const parsed = /^https?:\/\//i.test(url) && URL.parse(url);
  if (!parsed) {
    return undefined;
  }
  const { host, pathname } = parsed;
  return { host, path: (registry && REGISTRY_PATH.exec(pathname)?.[1]) || pathname };
}

function isOnHost(host: string, source: AllowedSource): boolean {
  const allowed = source.host.toLowerCase().replace(/:443$/, '');
  return allowed.startsWith('*.') ? host.endsWith(allowed.slice(1)) : host === allowed;
}

/** The entry that allows an address. Of several, the one with the longest path, so that its credentials are used. */
export function findAllowed(
  list: readonly AllowedSource[],
  address: Address,
): AllowedSource | undefined {
  const place = placeOf(address);
  if (!place) {
    return undefined;
  }
  const wanted = DISGUISED_STEP.test(place.path) ? [] : segmentsOf(place.path);
  return list
    .filter(source => isOnHost(place.host, source))
    .flatMap(source => (source.paths ?? ['/']).map(path => ({ source, folder: segmentsOf(path) })))
    .filter(({ folder }) => folder.every((segment, index) => segment === wanted[index]))
    .sort((a, b) => b.folder.length - a.folder.length)[0]?.source;
}

/** Says how to allow a host. */
export type AllowAdvice = (host: string) => string;

const IN_CONFIG: AllowAdvice = () => 'Add it to plumbline.fetch.allow.';

/** The refusal of an address, with the entry that would allow it. `from` is the host that sent us there. */
export function notAllowed(
  address: Address,
  { from, advice = IN_CONFIG }: { from?: string; advice?: AllowAdvice } = {},
): ExternalError {
  const place = placeOf(address);
  if (!place) {
    return new ExternalError(
      'fetch-failed',
      'Only HTTP, HTTPS and plain SSH addresses are fetched.',
    );
  }
  // Where a host redirects to, the paths are seldom stable.
  const paths = from ? ['/'] : [folderOf(place.path, address)];
  const way = from ? `, to which ${from} refers,` : '';
  return new ExternalError(
    'fetch-not-allowed',
    `${place.host}${way} is not allowed. ${advice(place.host)}`,
    { allow: { host: place.host, paths } },
  );
}

/** The first folder, which on most hosts is one account's. */
function folderOf(path: string, { registry }: Address): string {
  const segments = segmentsOf(path);
  const [first] = registry || segments.length > 1 ? segments : [];
  return first && !DISGUISED_STEP.test(path) ? `/${first}/` : '/';
}

/** The header that signs in to an address. Whoever may edit its scheme must not get the password sent in clear. */
export function authorizationFor(source: AllowedSource, url: URL): string | undefined {
  const { username = '', password, insecure } = source;
  const isSafe = url.protocol === 'https:' || insecure || LOOPBACK.test(url.hostname);
  return password !== undefined && isSafe
    ? `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`
    : undefined;
}
