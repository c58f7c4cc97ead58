import { OwnerRender, Renderer } from '@plumbline/engine';

/** Lends a renderer to one diff, and notes what a diff does not tell of the renders that it was made from. */
export class WatchedRenderer extends Renderer {
  /** The owners as the merge leaves them. */
  readonly merged: OwnerRender[] = [];
  /** The commits and branches that owners read beside the target branch, in any repository. */
  readonly pinned = new Set<string>();
  readonly #renderer;

  constructor(renderer: Renderer) {
    super(renderer.repository);
    this.#renderer = renderer;
  }

  get remotes(): Renderer['remotes'] {
    return this.#renderer.remotes;
  }

  async render(...args: Parameters<Renderer['render']>) {
    const render = await this.#renderer.render(...args);
    const [, root, , snapshot = root] = args;
    if (snapshot.revision === undefined) {
      this.merged.push(...render.owners);
    }
    for (const { revision, branch } of render.owners.flatMap(owner => [owner, ...owner.reads])) {
      if (revision !== undefined && revision !== snapshot.revision) {
        this.pinned.add(revision).add(branch ?? revision);
      }
    }
    return render;
  }
}
