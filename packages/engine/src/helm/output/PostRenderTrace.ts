import { FieldPath, OriginStep } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { Declaration, writtenAt } from '../../render/Declaration';
import { RenderedObject } from '../../render/types';
import { textAt, valueAt } from '../../secrets/tracked';
import type { Expansion } from '../expandChart';
import { Installation } from '../Installation';
import { documentsOf, isHook, isInCrds } from './documents';
import { postRender, specFieldAt } from './postRender';

/** Says what a HelmRelease does to a field once helm has made it. */
export class PostRenderTrace {
  #traced?: ReturnType<typeof postRender>;

  constructor(
    private readonly owner: Declaration,
    private readonly installation: Installation,
    private readonly expansion: Expansion,
  ) {}

  explain(object: RenderedObject, path: FieldPath): OriginStep[] {
    return [...this.#patches(object, path), ...this.#stamps(path)];
  }

  #patches({ ref, manifest }: RenderedObject, path: FieldPath): OriginStep[] {
    const name = textAt(manifest, 'metadata', 'name');
    const built = (this.#traced ??= this.#trace()).find(
      it => it.manifest.kind === ref.kind && textAt(it.manifest, 'metadata', 'name') === name,
    );
    return (built?.explain?.(path) ?? []).flatMap(({ by, at, removed }) => {
      const field = specFieldAt(at);
      const origin = field && writtenAt(this.owner, by === 'images' ? [...field, by] : field);
      // The text of a block scalar starts on the line below its key.
      const below = field?.at(-1) === 'patch' && 'line' in at ? at.line : 0;
      const exact = origin && { ...origin, line: origin.line + below };
      return field ? { by: 'spec.postRenderers', origin: exact, ...(removed && { removed }) } : [];
    });
  }

  #trace(): ReturnType<typeof postRender> {
    const { postRenderers, postRenderStrategy = 'combined' } = this.installation;
    const documents = documentsOf(this.expansion.output?.() ?? '').filter(
      it => !isInCrds(it) && (postRenderStrategy === 'combined' || !isHook(it)),
    );
    try {
      return postRender(documents, { postRenderers, trace: true });
    } catch (error) {
      if (error instanceof ProblemError) {
        return [];
      }
      throw error;
    }
  }

  #stamps([root, map, key]: FieldPath): OriginStep[] {
    if (root !== 'metadata' || typeof map !== 'string' || typeof key !== 'string') {
      return [];
    }
    if (map === 'labels' && Object.hasOwn(this.installation.originLabels, key)) {
      return [{ by: 'owner label', origin: this.owner.originOf() }];
    }
    const field = ['spec', 'commonMetadata', map, key];
    return valueAt(this.owner.manifest, ...field) === undefined
      ? []
      : [{ by: 'spec.commonMetadata', origin: this.owner.originOf(field) }];
  }
}
