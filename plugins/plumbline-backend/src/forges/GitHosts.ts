import { Config } from '@backstage/config';
import { webHostOf } from '@plumbline/model';
import { derived } from '../derived';
import { getOrMake } from '../getOrMake';
import { Forge } from './Forge';
import { Host, readHosts } from './Host';
import { RateLimits } from './RateLimits';

/** `ssh://git@host:22/path`, or scp's `git@host:path`. */
const SSH_ADDRESS = /^(?:ssh:\/\/(?:[^/@]*@)?([^/:]+)(?::\d+)?\/|[^/@:]+@([^/:]+):)\/*(.+)$/;

/** A repository's address on the web, which has no `.git`, and its place on a known host. */
type Location = { url: string; host?: Host; path: string };

const limitsOf = derived((_host: Host) => new RateLimits());

/** What Backstage's `integrations` know about the host of a repository, in any spelling of its address. */
export class GitHosts {
  readonly #hosts;
  readonly #forges = new Map<string, Forge>();

  constructor(config: Config) {
    this.#hosts = readHosts(config);
  }

  /** One text for all spellings of a repository. The three forges ignore case. */
  repositoryOf(address: string): string {
    const { url, host } = this.#locate(address);
    return host ? url.toLowerCase() : url;
  }

  /** Where git fetches from, and its `Authorization` header. With credentials, HTTP stands in for SSH. */
  async remote(address: string): Promise<{ url: string; authorization?: string }> {
    const { url, host, path } = this.#locate(address);
    const login = host?.hasCredentials ? await host.gitLogin(path) : undefined;
    if (!login?.password) {
      return { url: address };
    }
    const pair = Buffer.from(`${login.username}:${login.password}`);
    // GitLab redirects an address without the suffix.
    return { url: `${url}.git`, authorization: `Basic ${pair.toString('base64')}` };
  }

  /** The forge that has its pull requests, if one is known. It is kept, with its ETags. */
  forge(address: string): Forge | undefined {
    const { host, path } = this.#locate(address);
    return (
      host &&
      getOrMake(this.#forges, this.repositoryOf(address), () =>
        host.openForge(path, limitsOf(host)),
      )
    );
  }

  /** The user, organisation or top group that holds a repository on a known forge. */
  accountOf(address: string): string | undefined {
    const { host, path } = this.#locate(address);
    return host && `${host.baseUrl}/${path.split('/')[0]}`.toLowerCase();
  }

  /** The page of a repository. */
  repositoryUrl(address: string): string | undefined {
    const { url, host } = this.#locate(address);
    return host && url;
  }

  /** The page of a file, or of a line in it. */
  fileUrl(at: { repository: string; revision?: string; file: string; line?: number }) {
    const { url, host } = this.#locate(at.repository);
    if (!host || !at.revision) {
      return undefined;
    }
    const file = at.file.split('/').map(encodeURIComponent).join('/');
    return `${url}/${host.fileRoute}/${at.revision}/${file}${at.line ? `#L${at.line}` : ''}`;
  }

  /** Compares whole origins, so that a token for an https host is never sent to it in clear. */
  #locate(address: string): Location {
    const bare = address.replace(/(\.git)?\/*$/, '');
    const ssh = SSH_ADDRESS.exec(bare);
    const spelled = ssh ? `${this.#webBaseOf(ssh[1] ?? ssh[2])}/${ssh[3]}` : bare;
    const url = URL.parse(spelled)?.href ?? spelled;
    const baseOf = ({ baseUrl }: Host) => new URL(`${baseUrl}/`).href;
    const host = this.#hosts.find(candidate => url.startsWith(baseOf(candidate)));
    return { url, host, path: host ? url.slice(baseOf(host).length) : '' };
  }

  /** SSH has another port than the web, and no path prefix, so the host's name alone decides. */
  #webBaseOf(sshHost: string): string {
    const name = webHostOf(sshHost);
    const host = this.#hosts.find(({ baseUrl }) => new URL(baseUrl).hostname === name);
    return host?.baseUrl ?? `https://${name}`;
  }
}
