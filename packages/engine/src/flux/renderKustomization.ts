import { ProblemError } from '../ProblemError';
import { Declaration } from '../render/Declaration';
import { renderOwner } from '../render/renderOwner';
import { OwnerRender } from '../render/types';
import { TrackedObject } from '../secrets/OpaqueValue';
import { isTrackedObject, opaqueParts, valueAt } from '../secrets/tracked';
import { applyPolicyOf } from './applyPolicy';
import { ClusterContext, OwnerTask } from './ClusterContext';
import { FieldOrigins } from './FieldOrigins';
import { Finish } from './finishObjects';
import { withLeftOutHints } from './leftOutHints';
import { BUILD_FIELDS } from './mergeSpec';
import { Variables } from './postBuild/variables';
import { sourceOf } from './source/Sources';
import { KustomizationSpec, kustomizationSpec, readSpec } from './specs';

/** These choose files, so a value that repeats their text does so by chance. */
const FOLDER_FIELDS = ['path', 'components'];

/** Checked apart from the rest of the spec, since a variable that is not known leaves text in them. */
const FLAGS = ['prune', 'suspend', 'force'];

/** Renders one Flux Kustomization. */
export function renderKustomization(
  { owner, parent, commit }: OwnerTask,
  context: ClusterContext,
): Promise<OwnerRender> {
  const { memory, entry } = context;
  const task = { owner, parent, cluster: entry.name };
  return renderOwner(task, applyPolicyOf(owner), async (render, problems) => {
    const spec = supportedSpec(owner);
    const artifact = await context.sources.artifactOf(
      sourceOf(spec.sourceRef, owner.ref.namespace),
      commit,
    );
    const build = memory.build(artifact, spec);
    render.inputs = { artifact };
    render.revision = artifact.snapshot.revision;
    render.branch = artifact.snapshot.branch;
    render.files = build.readSet.files(artifact);
    problems.push(...withLeftOutHints(build, artifact));
    if (problems.some(({ severity }) => severity === 'error')) {
      return;
    }
    const finish = finishOf(owner, await Variables.of(owner, spec, context));
    render.inputs.variables = finish.variables;
    const finished = memory.finish(build, finish);
    const source = { repository: context.repositoryUrl, revision: render.revision };
    const origins = new FieldOrigins({
      owner,
      finish,
      finished,
      source,
      trace: () => memory.trace(artifact, spec),
    });
    problems.push(...finished.problems);
    render.status = finished.hasUnknownValues ? 'partial' : 'rendered';
    render.objects = finished.objects;
    render.originOf = origins.originOf.bind(origins);
    render.explain = origins.explain.bind(origins);
  });
}

function supportedSpec(owner: Declaration): KustomizationSpec {
  const spec = readSpec(kustomizationSpec, owner);
  if (spec.patchesStrategicMerge?.length || spec.patchesJson6902?.length) {
    throw new ProblemError(
      'unsupported',
      'spec.patchesStrategicMerge and spec.patchesJson6902 are not supported. Move them to spec.patches.',
    );
  }
  const quoted = FLAGS.find(flag => typeof valueAt(owner.manifest, 'spec', flag) === 'string');
  if (quoted) {
    const { file, line } = owner.originOf(['spec', quoted]) ?? {};
    const message = `spec.${quoted} must be true or false, without quotes.`;
    throw new ProblemError('invalid-spec', message, { file, line });
  }
  return spec;
}

function finishOf({ manifest, ref }: Declaration, variables?: Variables): Finish {
  const common = (map: string): TrackedObject => {
    const value = valueAt(manifest, 'spec', 'commonMetadata', map);
    return isTrackedObject(value) ? value : {};
  };
  return {
    labels: {
      'kustomize.toolkit.fluxcd.io/name': valueAt(manifest, 'metadata', 'name') ?? ref.name,
      'kustomize.toolkit.fluxcd.io/namespace':
        valueAt(manifest, 'metadata', 'namespace') ?? ref.namespace,
      ...common('labels'),
    },
    annotations: common('annotations'),
    variables,
    inherited: BUILD_FIELDS.flatMap(field =>
      opaqueParts(valueAt(manifest, 'spec', field) ?? null).filter(
        part => part.secret || !FOLDER_FIELDS.includes(field),
      ),
    ),
  };
}
