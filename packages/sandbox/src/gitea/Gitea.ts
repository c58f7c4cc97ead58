import { Server } from '../process/Server';
import { Workspace } from '../process/Workspace';
import { GiteaRegistry } from './GiteaRegistry';
import { GiteaUser } from './GiteaUser';

/** A running Gitea, and the user who owns its repositories. */
export class Gitea extends GiteaUser {
  constructor(
    private readonly workspace: Workspace,
    readonly server: Server,
    url: string,
    username: string,
    token: string,
    /** For signing in to its pages. */
    readonly password: string,
  ) {
    super(url, username, token);
  }

  /** An item for `integrations.gitea` in Backstage's config. */
  get integration() {
    const { url, username, token } = this;
    return { host: new URL(url).host, baseUrl: url, username, password: token };
  }

  /** The user's OCI registry. Anyone may pull from it, until the user is made private. */
  get registry(): GiteaRegistry {
    return new GiteaRegistry(new URL(this.url).host, this.username, this.token);
  }

  /** Stops the server and removes its state. */
  stop(): Promise<void> {
    return this.workspace.close();
  }
}
