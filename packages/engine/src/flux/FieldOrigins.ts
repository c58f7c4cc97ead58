import { Location, Position, TraceStep } from '@plumbline/kustomize';
import { FieldPath, getOwn, locateField, Origin, OriginStep } from '@plumbline/model';
import { Declaration } from '../render/Declaration';
import { RenderedObject } from '../render/types';
import { OpaqueValue } from '../secrets/OpaqueValue';
import { reveal, textAt, valueAt } from '../secrets/tracked';
import { KustomizationBuild } from './buildKustomization';
import { Finish, FinishedObjects } from './finishObjects';
import { specFieldOf } from './mergeSpec';
import { variablesIn } from './postBuild/envsubst';
import { refusesSubstitution } from './postBuild/substitute';
import { Artifact } from './source/Artifact';
import { originIn } from './source/readsOf';

/** Says which lines set the fields of one Kustomization's objects. */
export class FieldOrigins {
  constructor(
    private readonly render: {
      owner: Declaration;
      finish: Finish;
      finished: FinishedObjects;
      /** What set a field in kustomize's output. */
      trace(index: number, path: FieldPath): readonly TraceStep[] | undefined;
      build: KustomizationBuild;
      tree: Artifact;
    },
  ) {}

  /** Where an object starts or, with a path, the last line that had a say in that field. */
  originOf(object: RenderedObject, path?: FieldPath): Origin | undefined {
    const last = path && this.explain(object, path).findLast(step => step.origin)?.origin;
    return last ?? (object.declaredAt && this.#originAt(object.declaredAt));
  }

  explain(object: RenderedObject, path: FieldPath): OriginStep[] {
    const { build, finished, trace } = this.render;
    const builtIndex = finished.builtIndexes.get(object);
    if (builtIndex === undefined) {
      return [];
    }
    const built = build.objects[builtIndex];
    const builtSteps = (field: FieldPath) =>
      trace(builtIndex, field)?.map(step => this.#builtStep(step));
    const position = positionOf(object, path);
    if (!position) {
      return builtSteps(path) ?? [];
    }
    // A variable can give a string structure, and then that string is what the files set.
    const depth = position.findIndex(
      (_, index) => typeof valueAt(built.manifest, ...position.slice(0, index)) === 'string',
    );
    const written = depth < 0 ? position : position.slice(0, depth);
    const steps = builtSteps(written);
    if (!steps) {
      return [];
    }
    const text = refusesSubstitution(built.manifest)
      ? undefined
      : textAt(valueAt(built.manifest, ...written));
    const isSecret =
      valueAt(object.manifest, ...written) instanceof OpaqueValue &&
      built.manifest.kind === 'Secret';
    return [
      ...steps,
      ...(text === undefined || isSecret ? [] : this.#variableSteps(text)),
      ...this.#stampSteps(position),
    ];
  }

  #builtStep({ by, at, removed }: TraceStep): OriginStep {
    return { ...this.#stepAt(by, at), ...(removed && { removed }) };
  }

  #stepAt(by: string, at: Location): OriginStep {
    const { owner } = this.render;
    if ('file' in at) {
      return { by, origin: this.#originAt(at) };
    }
    const { merged } = this.render.build;
    const field = merged ? specFieldOf(at.rewritten, merged.kustomization, merged.spec) : ['spec'];
    const origin = owner.originOf(field);
    // The text of a block scalar starts on the line below its key.
    const isBlock = textAt(valueAt(owner.manifest, ...(field as Position)))?.includes('\n');
    return {
      by: `spec.${String(field[1])}`,
      origin: origin && isBlock ? { ...origin, line: origin.line + 1 + at.lineOffset } : origin,
    };
  }

  #originAt(at: { file: string; line: number }): Origin | undefined {
    const path = this.render.build.names.pathOf(at);
    return path === undefined ? undefined : originIn(this.render.tree, path, at.line);
  }

  #variableSteps(text: string): OriginStep[] {
    const { variables } = this.render.finish;
    const names = variables ? variablesIn(text, name => variables.get(name)?.value ?? '') : [];
    return names.map(name => {
      const { definedAt, standsIn } = variables?.get(name) ?? {};
      const by = `variable ${name}${standsIn ? `, from ${variables!.setting}` : ''}`;
      return { by, origin: definedAt?.holder.originOf(definedAt.path) };
    });
  }

  #stampSteps([root, map, key]: Position): OriginStep[] {
    const { owner, finish } = this.render;
    if (
      root !== 'metadata' ||
      (map !== 'labels' && map !== 'annotations') ||
      getOwn(finish[map], String(key)) === undefined
    ) {
      return [];
    }
    const common = ['spec', 'commonMetadata', map, key];
    return valueAt(owner.manifest, ...common) === undefined
      ? [{ by: 'owner label', origin: owner.originOf() }]
      : [{ by: 'spec.commonMetadata', origin: owner.originOf(common) }];
  }
}

/** A field that is absent still has a position, as long as only map keys lead to it from where the object ends. */
function positionOf({ manifest }: RenderedObject, path: FieldPath): Position | undefined {
  const lastItem = path.findLastIndex(segment => typeof segment !== 'string');
  const located = locateField(reveal(manifest), path.slice(0, lastItem + 1));
  return located && [...located, ...(path.slice(lastItem + 1) as string[])];
}
