import { ClusterRender, Renderer, Snapshot } from '@plumbline/engine';
import { Progress } from '../output/Progress';

/** Lends a renderer to one command. It shows each render as progress, and keeps the renders, for what only all clusters together can tell. */
export class NotingRenderer extends Renderer {
  readonly renders: ClusterRender[] = [];
  /** Those that the clusters started from. */
  readonly snapshots = new Set<Snapshot>();

  constructor(
    private readonly renderer: Renderer,
    private readonly progress: Progress,
  ) {
    super(renderer.repository);
  }

  get remotes(): Renderer['remotes'] {
    return this.renderer.remotes;
  }

  get expandsCharts(): boolean {
    return this.renderer.expandsCharts;
  }

  async render(...args: Parameters<Renderer['render']>): Promise<ClusterRender> {
    const [{ name }, snapshot] = args;
    const render = await this.progress.during(`Rendering ${name}`, () =>
      this.renderer.render(...args),
    );
    this.snapshots.add(snapshot);
    this.renders.push(render);
    return render;
  }
}
