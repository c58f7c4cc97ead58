import { FieldPath, locateField } from '@plumbline/model';
import { LiveObject } from '../../cluster/types';
import { Controls } from '../../drift/owners/LiveOwner';
import { HELM_RELEASE } from '../../flux/kinds';
import { ignoredPointers } from '../../flux/live/ignoredPointers';
import { stateOf } from '../../flux/live/LiveFluxObject';
import { RenderedObject } from '../../render/types';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { reveal, textAt } from '../../secrets/tracked';
import { isWhole, latestOf } from './history';
import { LiveRelease } from './LiveRelease';

/**
 * How a HelmRelease treats one object. `driftDetection` says only what Flux corrects, and Flux compares by a dry run
 * of its own apply, so what others added always stays.
 */
export function controlsOf(
  owner: LiveRelease,
  { manifest, role, doubt }: RenderedObject,
  live: LiveObject | undefined,
): Controls {
  if (role === 'crd') {
    const enforces = enforcedOfCrds(owner, doubt);
    return { enforces, ignored: [], recreates: false, reverts: () => false };
  }
  const { mode, ignore = [] } = owner.spec.driftDetection ?? {};
  const declared = reveal(manifest) as LiveObject;
  const pointers = ignoredPointers(ignore, declared);
  const corrects =
    mode === 'enabled' &&
    isWhole(owner) &&
    !['suspended', 'failing'].includes(stateOf(owner).state) &&
    ![manifest, live].some(refusesDriftDetection) &&
    !pointers.includes('');
  const isIgnored = (path: FieldPath) => {
    const steps = locateField(live, path) ?? locateField(declared, path) ?? [];
    const escaped = steps.map(it => String(it).replaceAll('~', '~0').replaceAll('/', '~1'));
    return pointers.some(it => `/${escaped.join('/')}/`.startsWith(`${it}/`));
  };
  return {
    enforces: 'fields',
    ignored: [],
    recreates: corrects,
    reverts: ({ kind, path, conflicts }, writers) => {
      // Where nobody else wrote it, admission rewrites Flux's own apply, and will again.
      const isOwn = writers.length > 0 && writers.every(it => it.manager === 'helm-controller');
      return corrects && conflicts && !(kind === 'changed' && isOwn) && !isIgnored(path);
    },
  };
}

function refusesDriftDetection(object: TrackedObject | undefined): boolean {
  const key = `${HELM_RELEASE.group}/driftDetection`;
  return ['labels', 'annotations'].some(
    map => textAt(object, 'metadata', map, key)?.toLowerCase() === 'disabled',
  );
}

/** By the policy of the last install or upgrade. */
function enforcedOfCrds(owner: LiveRelease, doubt?: string): Controls['enforces'] {
  const { install, upgrade } = owner.spec;
  const policy = (latestOf(owner)?.version === 1 ? install : upgrade)?.crds;
  if (policy === 'Skip') {
    return 'nothing';
  }
  return policy === 'CreateReplace' && !doubt ? 'fields' : 'existence';
}
