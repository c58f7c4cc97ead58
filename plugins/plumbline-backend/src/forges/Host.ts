import { Config } from '@backstage/config';
import { DefaultGithubCredentialsProvider, ScmIntegrations } from '@backstage/integration';
import { Forge } from './Forge';
import { GiteaForge } from './GiteaForge';
import { GithubForge } from './GithubForge';
import { GitlabForge } from './GitlabForge';
import { RateLimits } from './RateLimits';

/** One entry of Backstage's `integrations`. A `path` is a repository's, below `baseUrl`. */
export interface Host {
  /** Where its pages and repositories are. */
  baseUrl: string;
  /** What comes between a repository's address and a commit, in the address of a file's page. */
  fileRoute: string;
  /** Whether the entry has a token or an App. */
  hasCredentials: boolean;
  gitLogin(path: string): Promise<{ username: string; password?: string }>;
  openForge(path: string, limits: RateLimits): Forge;
}

/** The Gitea, GitLab and GitHub entries. Backstage adds github.com and gitlab.com by itself. */
export function readHosts(rootConfig: Config): Host[] {
  const integrations = ScmIntegrations.fromConfig(rootConfig);
  const githubCredentials = DefaultGithubCredentialsProvider.fromIntegrations(integrations);

  const gitea = integrations.gitea.list().map(({ config }): Host => ({
    baseUrl: config.baseUrl ?? `https://${config.host}`,
    fileRoute: 'src/commit',
    hasCredentials: Boolean(config.password),
    gitLogin: async () => ({ username: config.username ?? 'oauth2', password: config.password }),
    openForge: (path, limits) => new GiteaForge(config, path, limits),
  }));

  const gitlab = integrations.gitlab.list().map((integration): Host => ({
    baseUrl: integration.config.baseUrl,
    fileRoute: '-/blob',
    hasCredentials: Boolean(integration.config.token),
    gitLogin: async () => ({ username: 'oauth2', password: integration.config.token }),
    openForge: (path, limits) => new GitlabForge(integration, path, limits),
  }));

  const github = integrations.github.list().map(({ config }): Host => {
    const apiUrl = config.apiBaseUrl ?? `https://${config.host}/api/v3`;
    // The entry has no `baseUrl`. Only its API's address tells of an Enterprise Server without TLS.
    const baseUrl = `${apiUrl.startsWith(`http://${config.host}/`) ? 'http' : 'https'}://${config.host}`;
    const tokenFor = async (path: string) =>
      (await githubCredentials.getCredentials({ url: `${baseUrl}/${path}` })).token;
    return {
      baseUrl,
      fileRoute: 'blob',
      hasCredentials: Boolean(config.token || config.apps?.length),
      gitLogin: async path => ({ username: 'x-access-token', password: await tokenFor(path) }),
      openForge: (path, limits) => new GithubForge(apiUrl, () => tokenFor(path), path, limits),
    };
  });

  return [...gitea, ...gitlab, ...github];
}
