import { ProblemError } from '../ProblemError';
import { Declaration } from '../render/Declaration';
import { placeOf } from '../render/placeOf';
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
import { requireRemotes } from './requireRemotes';
import { soughtBy } from './source/blame';
import { BuildTree } from './source/BuildTree';
import { readsOfBuild } from './source/readsOf';
import { sourceOf } from './source/Sources';
import { KustomizationSpec, kustomizationSpec, readSpec } from './specs';

/** These choose files, so a value that repeats their text does so by chance. */
const FOLDER_FIELDS = ['path', 'components'];

/** Checked apart from the rest of the spec, since a variable that is not known leaves text in them. */
const FLAGS = ['prune', 'suspend', 'force'];

/** An owner that a change leaves alone is the very same object in each render, and is checked once. */
const specs = new WeakMap<TrackedObject, KustomizationSpec>();

/** Renders one Flux Kustomization. */
export function renderKustomization(
  { owner, parent, ...version }: OwnerTask,
  context: ClusterContext,
): Promise<OwnerRender> {
  const { memory, entry, sources, repositoryUrl } = context;
  const task = { owner, parent, cluster: entry.name };
  return renderOwner(task, applyPolicyOf(owner), async (render, problems) => {
    const spec = specs.get(owner.manifest) ?? supportedSpec(owner);
    specs.set(owner.manifest, spec);
    const source = sourceOf(spec.sourceRef, owner.ref.namespace);
    const artifact = await sources.artifactOf(source, version).catch(error => {
      render.reads = soughtBy(error);
      throw error;
    });
    const tree = new BuildTree(artifact, sources.remoteBases, repositoryUrl);
    const build = await memory.build(tree, spec);
    Object.assign(render, readsOfBuild(tree, build.readSet));
    render.inputs = { artifact: tree.hasRemotes ? tree : artifact };
    requireRemotes(build, tree, render);
    problems.push(...withLeftOutHints(build, tree));
    if (problems.some(({ severity }) => severity === 'error')) {
      return;
    }
    const finish = finishOf(owner, await Variables.of(owner, spec, context));
    render.inputs.variables = finish.variables;
    const finished = memory.finish(build, finish);
    const origins = new FieldOrigins({
      owner,
      finish,
      finished,
      build,
      tree,
      trace: (index, path) => memory.explain({ build, tree, spec }, index, path),
    });
    problems.push(...finished.problems);
    render.status = finished.hasUnknownValues ? 'partial' : 'rendered';
    render.objects = finished.objects;
    render.originOf = origins.originOf.bind(origins);
    render.explain = origins.explain.bind(origins);
    memory.askAhead(build, render);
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
    const message = `spec.${quoted} must be true or false, without quotes.`;
    throw new ProblemError('invalid-spec', message, placeOf(owner.originOf(['spec', quoted])));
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
