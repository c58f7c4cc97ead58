import { objectKey } from '@plumbline/model';
import { isRendered } from '../../diff/DiffSide';
import { Gap } from '../../drift/Gap';
import { Fidelity } from '../../drift/owners/Fidelity';
import { Settled } from '../../drift/owners/LiveOwner';
import { named } from '../../flux/live/gaps';
import { stateOf } from '../../flux/live/LiveFluxObject';
import { ProblemError } from '../../ProblemError';
import { refOf } from '../../render/objectRef';
import { OwnerRender, RenderedObject } from '../../render/types';
import { opaqueParts, reveal } from '../../secrets/tracked';
import { storedObjects } from '../output/storedObjects';
import { Release } from '../Release';
import { fitsDigest } from './configDigest';
import { isWhole, latestOf } from './history';
import { LiveRelease } from './LiveRelease';
import { StoredRelease } from './readStoredRelease';
import { ReleasedSecrets } from './ReleasedSecrets';

const MAY_LAG =
  "It is not ready, and its values or post-renderers may have changed since it was released. Let the connection read Secrets, to compare with helm's own record.";

/** Judges a render of the live HelmRelease at the released chart. `commit` is where a chart in Git was read. */
export function settleRender(render: OwnerRender, owner: LiveRelease, commit?: string): Settled {
  const { release } = render;
  if (!release || !isRendered(render)) {
    return { render, fidelity: 'unverified' };
  }
  const { name, namespace, configDigest } = latestOf(owner)!;
  const fits = fitsValues(release, configDigest);
  const attempted = owner.status?.lastAttemptedConfigDigest ?? configDigest;
  if (
    release.name !== name ||
    release.namespace !== namespace ||
    !(fits ?? attempted === configDigest)
  ) {
    const detail = `The spec or the values of ${named(owner)} have changed since it was released, so what it released is not known. Scan again once it has upgraded, or let the connection read Secrets, to compare with helm's own record.`;
    const gap: Gap = { reason: 'unknown-release', detail, needs: { readSecrets: true } };
    return { render, fidelity: 'unverified', gap };
  }
  const mayLag = !hasSamePostRenderers(owner) || (!fits && stateOf(owner).state !== 'ready');
  const unfinished = unfinishedOf(owner) ?? (mayLag ? MAY_LAG : undefined);
  if (release.unreadValues.length > 0) {
    return { render, fidelity: 'incomplete', unfinished };
  }
  // A chart that waits for its version may have been edited since it was packed.
  const isSameChart = !render.inputs || (commit !== undefined && !release.chart?.waitsForVersion);
  const isSame = fits && isSameChart && isWhole(owner) && hasSamePostRenderers(owner);
  const fidelity: Fidelity = isSame && render.problems.length === 0 ? 'verified' : 'unverified';
  return { render, fidelity, unfinished };
}

/** helm records the whole of a version that it then fails to apply. */
function unfinishedOf(owner: LiveRelease): string | undefined {
  const { version, status } = latestOf(owner)!;
  return status === 'deployed'
    ? undefined
    : `Version ${version} of its release is ${status}, so helm may have applied only a part of it.`;
}

function fitsValues({ values, unreadValues }: Release, digest: string): boolean | undefined {
  const isKnown = unreadValues.length === 0 && opaqueParts(values).every(it => !it.unknown);
  return isKnown ? fitsDigest(reveal(values), digest) : undefined;
}

function hasSamePostRenderers(owner: LiveRelease): boolean {
  const { spec, status = {} } = owner;
  const { observedPostRenderersDigest, observedCommonMetadataDigest } = status;
  const traces = [observedPostRenderersDigest, observedCommonMetadataDigest, spec.commonMetadata];
  return stateOf(owner).state === 'ready' || !(spec.postRenderers?.length || traces.some(Boolean));
}

/** Puts what helm recorded in the place of a render, which still says what is secret, and which line set a field. */
export function settleStored(rebuilt: Settled, owner: LiveRelease, stored: StoredRelease): Settled {
  const { render } = rebuilt;
  const latest = latestOf(owner)!;
  let released: RenderedObject[];
  let crds: RenderedObject[];
  try {
    released = storedObjects(stored.manifest, latest);
    crds = isRendered(render) ? render.objects.filter(it => it.role) : crdsOf(stored);
  } catch (error) {
    // Its message may quote the manifest.
    if (error instanceof ProblemError) {
      return rebuilt;
    }
    throw error;
  }
  const twins = new Map(render.objects.map(it => [objectKey(it.ref), it]));
  const secrets = new ReleasedSecrets(stored, render, [latest.name, latest.namespace]);
  const objectsWith = (unknown: 'released' | 'rendered') => [
    ...crds.filter(crd => !released.some(it => objectKey(it.ref) === objectKey(crd.ref))),
    ...released.map(({ ref, manifest }) => {
      const marked = secrets.mark(manifest, twins.get(objectKey(ref))?.manifest, unknown);
      return { ref: refOf(marked), manifest: marked };
    }),
  ];
  const isCurrent = isRendered(render) && !rebuilt.gap && stateOf(owner).state === 'ready';
  return {
    render: {
      ...render,
      status: 'rendered',
      objects: objectsWith('released'),
      problems: [],
      originOf: (object, path) =>
        render.originOf(object, path) ?? render.release?.valuesOrigin() ?? render.origin,
    },
    fidelity: isWhole(owner) ? 'exact' : 'unverified',
    unfinished: unfinishedOf(owner),
    asRendered: isCurrent ? render.objects : objectsWith('rendered'),
  };
}

function crdsOf({ crds }: StoredRelease): RenderedObject[] {
  return crds
    .flatMap(text => storedObjects(text, { namespace: '' }))
    .filter(({ ref }) => ref.kind === 'CustomResourceDefinition')
    .map(object => ({ ...object, role: 'crd', doubt: 'its chart is not at hand' }));
}
