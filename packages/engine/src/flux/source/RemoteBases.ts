import { Remote } from '@plumbline/kustomize';
import { Remotes } from '../../fetch/Remotes';
import { ProblemError } from '../../ProblemError';
import { remembered } from '../../remembered';
import { Artifact } from './Artifact';
import { AssembledArtifact } from './AssembledArtifact';
import { Checkout } from './Checkout';
import { Repositories } from './Repositories';
import { withSubmodules } from './withSubmodules';

/** What stands for a remote: a path in an artifact. */
export type Mounted = { artifact: Artifact; path: string };

/** The remote bases and files that a cluster's kustomization files name. */
export class RemoteBases {
  readonly #loaded = new Map<string, Promise<Mounted | ProblemError>>();

  constructor(
    private readonly repositories: Repositories,
    private readonly remotes: Remotes,
  ) {}

  /** A remote, or why it cannot be had. */
  load(remote: Remote): Promise<Mounted | ProblemError> {
    return remembered(this.#loaded, JSON.stringify(remote), () =>
      (remote.type === 'file' ? this.#download(remote.url) : this.#clone(remote)).catch(error => {
        if (error instanceof ProblemError) {
          return error;
        }
        throw error;
      }),
    );
  }

  async #download(url: string): Promise<Mounted> {
    const bytes = await this.remotes.read({ url });
    // The rest of the address may hold a token.
    const { origin, pathname } = new URL(url);
    const provenance = { address: origin + pathname, path: '' };
    const artifact = new AssembledArtifact(provenance);
    artifact.write('file', bytes, provenance);
    return { artifact, path: 'file' };
  }

  async #clone({ url, ref, submodules }: Remote & { type: 'repository' }): Promise<Mounted> {
    const { repositories } = this;
    const checkout = new Checkout(await repositories.fetched(await repositories.open(url), ref));
    const artifact = submodules ? await withSubmodules(checkout, repositories) : checkout;
    return { artifact, path: '' };
  }
}
