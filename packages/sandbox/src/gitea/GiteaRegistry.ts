import { ChartSource, folderOf } from '../charts/folderOf';
import { runAsNewUser } from '../process/scratch';

/** One user's part of Gitea's OCI registry. It speaks plain HTTP. */
export class GiteaRegistry {
  /** As `oci://host/user`. A chart or an artifact is one segment below. */
  readonly url: string;

  constructor(
    readonly host: string,
    readonly username: string,
    readonly password: string,
  ) {
    this.url = `oci://${host}/${username}`;
  }

  /** Runs `helm push` on a `.tgz`. */
  async pushChart(archive: string): Promise<void> {
    const credentials = [`--username=${this.username}`, `--password=${this.password}`];
    await runAsNewUser('helm', ['push', archive, this.url, '--plain-http', ...credentials]);
  }

  /** Runs `flux push artifact` on a folder or on files, and gives the manifest's digest. */
  async pushArtifact(
    name: string,
    tag: string,
    content: ChartSource,
    { source = 'https://git.example.com/acme/app', revision = tag } = {},
  ): Promise<string> {
    const output = await runAsNewUser('flux', [
      ...['push', 'artifact', `${this.url}/${name}:${tag}`, `--path=${await folderOf(content)}`],
      ...[`--source=${source}`, `--revision=${revision}`, '--output=json', '--insecure-registry'],
      `--creds=${this.username}:${this.password}`,
    ]);
    return JSON.parse(output).digest;
  }
}
