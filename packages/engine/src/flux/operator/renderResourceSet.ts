import { describeRef, FieldPath, formatFieldPath, OriginStep } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { Declaration } from '../../render/Declaration';
import { refOf } from '../../render/objectRef';
import { placeOf } from '../../render/placeOf';
import { renderOwner } from '../../render/renderOwner';
import { OwnerRender, RenderedObject } from '../../render/types';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { fingerprint, isTrackedObject, opaqueParts, textAt, valueAt } from '../../secrets/tracked';
import { ClusterContext, OwnerTask } from '../ClusterContext';
import { stamp } from '../finishObjects';
import { labelWarnings } from '../labels';
import { readSpec } from '../specs';
import { combineInputs } from './combineInputs';
import { expandTemplates, MadeObject } from './expandTemplates';
import { explainMade } from './explainMade';
import { fillFromHolders } from './fillFromHolders';
import { findProviders } from './findProviders';
import { OPERATOR } from './kinds';
import { resourceSetPolicy } from './resourceSetPolicy';
import { resourceSetSpec } from './resourceSetSpec';

const OWNER_LABELS = `resourceset.${OPERATOR}`;

/** The last expansion of each ResourceSet. Its manifest is the same object for as long as its parent's build holds. */
const expansions = new WeakMap<
  TrackedObject,
  { providers: string; made: MadeObject[]; last?: { key: string; objects: RenderedObject[] } }
>();

/** Renders one ResourceSet of Flux Operator. It reads no files: all that it needs is in rendered objects. */
export function renderResourceSet(task: OwnerTask, context: ClusterContext): Promise<OwnerRender> {
  const { owner, parent } = task;
  const subject = { owner, parent, cluster: context.entry.name };
  return renderOwner(subject, resourceSetPolicy(task), async (render, problems) => {
    const spec = readSpec(resourceSetSpec, owner);
    const holders = [owner, ...findProviders(owner.ref, spec, context.declarations)];
    const providers = fingerprint(holders.slice(1).map(({ manifest }) => manifest));
    let expansion = expansions.get(owner.manifest);
    if (expansion?.providers !== providers) {
      expansion = { providers, made: expandTemplates(owner, spec, combineInputs(holders, spec)) };
      expansions.set(owner.manifest, expansion);
    }
    const { made } = expansion;
    const stamps = stampsOf(owner);
    const manifests = await fillFromHolders(
      made.map(({ manifest }) => stamp(manifest, stamps)),
      context,
    );
    const key = fingerprint(manifests);
    if (expansion.last?.key !== key) {
      const declaredAt = declaredAtOf(owner, context);
      const objects = manifests.map(manifest => ({ ref: refOf(manifest), manifest, declaredAt }));
      objects.forEach((object, index) => requireNamed(object, owner, made[index]));
      expansion.last = { key, objects };
    }
    const { objects } = expansion.last;
    problems.push(...objects.flatMap(labelWarnings));
    render.objects = objects;
    render.status = opaqueParts(manifests).some(part => part.unknown) ? 'partial' : 'rendered';
    render.explain = (object, path) =>
      stampSteps(owner, path) ?? explainMade(made[objects.indexOf(object)], path, holders);
    render.originOf = (object, path = []) =>
      render.explain(object, path).findLast(step => step.origin)?.origin ?? render.origin;
  });
}

function stampsOf({ manifest }: Declaration) {
  const common = (map: string): TrackedObject => {
    const value = valueAt(manifest, 'spec', 'commonMetadata', map);
    return isTrackedObject(value) ? value : {};
  };
  const own = ['name', 'namespace'].map(key => [
    `${OWNER_LABELS}/${key}`,
    valueAt(manifest, 'metadata', key) ?? '',
  ]);
  return {
    labels: { ...Object.fromEntries(own), ...common('labels') },
    annotations: common('annotations'),
  };
}

function stampSteps(owner: Declaration, [root, map, key]: FieldPath): OriginStep[] | undefined {
  if (root !== 'metadata' || typeof map !== 'string' || typeof key !== 'string') {
    return undefined;
  }
  const common = ['spec', 'commonMetadata', map, key];
  if (valueAt(owner.manifest, ...common) !== undefined) {
    return [{ by: 'spec.commonMetadata', origin: owner.originOf(common) }];
  }
  return map === 'labels' && key.startsWith(`${OWNER_LABELS}/`)
    ? [{ by: 'owner label', origin: owner.originOf() }]
    : undefined;
}

/** The ResourceSet's own first line. To find a template's would build its parent again, with tracing on. */
function declaredAtOf(owner: Declaration, context: ClusterContext): RenderedObject['declaredAt'] {
  const { repository, file, line } = owner.originOf() ?? {};
  return file === undefined || line === undefined
    ? undefined
    : { ...(repository !== context.repositoryUrl && { repository }), file, line };
}

function requireNamed(
  { ref, manifest }: RenderedObject,
  owner: Declaration,
  { field }: MadeObject,
) {
  if (!textAt(manifest.apiVersion) || !textAt(manifest, 'metadata', 'name')) {
    const message = `${formatFieldPath(field)}: ${describeRef(ref)} needs an apiVersion and a metadata.name that are text.`;
    throw new ProblemError('invalid-object', message, placeOf(owner.originOf(field)));
  }
}
