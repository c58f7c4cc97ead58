import { HELM_RELEASE } from '../flux/kinds';
import { Capabilities } from '../render/ClusterEntry';
import { Declaration } from '../render/Declaration';
import { TrackedObject } from '../secrets/OpaqueValue';
import { isTrackedObject, opaqueParts, valueAt } from '../secrets/tracked';
import { FoundChart } from './chart/FoundChart';
import { Installation } from './Installation';
import { releaseIdentity } from './releaseIdentity';
import { HelmReleaseSpec } from './specs';
import { ReleaseValues } from './values/ReleaseValues';

/** What a HelmRelease asks of helm. We cannot tell an install from an upgrade, so what either does counts. */
export function installationOf(
  owner: Declaration,
  { install = {}, upgrade = {}, test, postRenderers, postRenderStrategy }: HelmReleaseSpec,
  { chart, version }: FoundChart,
  { merged, unread }: ReleaseValues,
  capabilities?: Capabilities,
): Installation {
  const common = (map: string): TrackedObject => {
    const value = valueAt(owner.manifest, 'spec', 'commonMetadata', map);
    return isTrackedObject(value) ? value : {};
  };
  const { name, namespace } = releaseIdentity(owner);
  return {
    chart,
    version,
    name,
    namespace,
    values: merged,
    unread: unread.map(it => JSON.stringify(it)).join(),
    capabilities,
    validates:
      !install.disableSchemaValidation && !upgrade.disableSchemaValidation && unread.length === 0,
    // Whatever its documentation says, helm-controller creates CRDs in an upgrade too by default.
    withCrds: install.crds !== 'Skip' || upgrade.crds !== 'Skip',
    withHooks: !install.disableHooks || !upgrade.disableHooks,
    withTests: test?.enable === true,
    postRenderers,
    postRenderStrategy,
    stamps: { labels: common('labels'), annotations: common('annotations') },
    originLabels: {
      [`${HELM_RELEASE.group}/name`]: owner.ref.name,
      [`${HELM_RELEASE.group}/namespace`]: owner.ref.namespace,
    },
    inherited: opaqueParts(valueAt(owner.manifest, 'spec', 'postRenderers') ?? null),
  };
}
