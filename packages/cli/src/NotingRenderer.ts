import { ClusterRender, Renderer } from '@plumbline/engine';

/** Lends a renderer to one command, and keeps the renders, for what only all clusters together can tell. */
export class NotingRenderer extends Renderer {
  readonly renders: ClusterRender[] = [];

  constructor(private readonly renderer: Renderer) {
    super(renderer.repository);
  }

  get remotes(): Renderer['remotes'] {
    return this.renderer.remotes;
  }

  get expandsCharts(): boolean {
    return this.renderer.expandsCharts;
  }

  async render(...args: Parameters<Renderer['render']>): Promise<ClusterRender> {
    const render = await this.renderer.render(...args);
    this.renders.push(render);
    return render;
  }
}
