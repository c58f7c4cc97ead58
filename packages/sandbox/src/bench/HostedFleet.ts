import { gitEnvironment } from '../git/gitEnvironment';
import { Gitea } from '../gitea/Gitea';
import { GiteaRepository } from '../gitea/GiteaRepository';
import { run } from '../process/run';
import { waitUntilIdle } from './waitUntilIdle';
import { Fleet } from './Fleet';

const PAGE_SIZE = 50;

/** A fleet on a forge. */
export class HostedFleet {
  static async push(gitea: Gitea, teams: number): Promise<HostedFleet> {
    const fleet = await Fleet.generate(teams);
    const remote = await gitea.createRepository(`fleet-${crypto.randomUUID()}`);
    await remote.push(fleet.repository);
    await waitUntilIdle();
    return new HostedFleet(fleet, remote, gitea);
  }

  private constructor(
    readonly fleet: Fleet,
    readonly remote: GiteaRepository,
    readonly gitea: Gitea,
  ) {}

  /** Opens pull requests that each give one app a new image. */
  async propose(count: number): Promise<void> {
    const heads = await this.fleet.bump(count);
    await this.remote.push(this.fleet.repository, ...heads);
    for (const head of heads) {
      await this.remote.openPullRequest({ head, title: head });
    }
    await waitUntilIdle();
  }

  /** Asks the forge what every scan must, once each and side by side: its refs, and its pull requests. */
  async list(): Promise<void> {
    const args = ['-c', 'protocol.version=0', 'ls-remote', this.remote.url];
    await Promise.all([run('git', args, { env: gitEnvironment() }), this.#listPullRequests()]);
  }

  async #listPullRequests(): Promise<void> {
    const path = `/repos/${this.remote.fullName}/pulls?state=open&sort=oldest&limit=${PAGE_SIZE}`;
    for (let page = 1, isFull = true; isFull; page++) {
      isFull = (await this.gitea.api<object[]>('GET', `${path}&page=${page}`)).length === PAGE_SIZE;
    }
  }

  /** Gives one app a new image on the branch itself. */
  async commit(): Promise<void> {
    await this.fleet.bump(1, 'main');
    await this.remote.push(this.fleet.repository, 'main');
    await waitUntilIdle();
  }
}
