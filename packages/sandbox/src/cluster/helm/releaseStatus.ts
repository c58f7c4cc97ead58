import { createHash } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { inventoryEntry } from '../inventory';
import { Kubectl, KubernetesObject } from '../Kubectl';
import { parseObjects } from '../parseObjects';
import { Helm } from './asHelmController';
import { HelmRelease } from './HelmRelease';

/** A release as helm stores it. */
type StoredRelease = {
  name: string;
  namespace: string;
  version: number;
  manifest: string;
  config?: object;
  info: { status: string; first_deployed: string; last_deployed: string };
  chart: { metadata: { name: string; version: string; appVersion?: string } };
  /** The labels of its Secret. */
  labels: Record<string, string>;
};

/** A digest as Flux writes one. */
export const digestOf = (text: string) =>
  `sha256:${createHash('sha256').update(text).digest('hex')}`;

/** Every stored version of a release, latest first. */
export async function storedReleases(kubectl: Kubectl, namespace: string, name: string) {
  const flags = [`--namespace=${namespace}`, `--selector=owner=helm,name=${name}`];
  const { items } = JSON.parse(await kubectl.run(['get', 'secrets', ...flags, '--output=json']));
  return (items as { metadata: { labels: object }; data: { release: string } }[])
    .map(({ metadata, data }): StoredRelease => {
      const packed = Buffer.from(Buffer.from(data.release, 'base64').toString(), 'base64');
      return { ...JSON.parse(gunzipSync(packed).toString()), labels: metadata.labels };
    })
    .sort((a, b) => b.version - a.version);
}

/** A stored release as `status.history` records it. */
export async function snapshotOf(stored: StoredRelease, helm: Helm) {
  const { name, namespace, version, config = {}, info, chart } = stored;
  // helm prints values with the encoder that Flux digests them with. It orders keys otherwise only by digits and signs.
  const printed =
    Object.keys(config).length > 0
      ? await helm('get', 'values', name, `--revision=${version}`, '--output=yaml')
      : '';
  return {
    apiVersion: 'v2',
    digest: digestOf(JSON.stringify(stored)),
    name,
    namespace,
    version,
    status: info.status,
    chartName: chart.metadata.name,
    chartVersion: chart.metadata.version,
    appVersion: chart.metadata.appVersion,
    configDigest: digestOf(printed),
    firstDeployed: info.first_deployed,
    lastDeployed: info.last_deployed,
  };
}

/** What a release lists of its manifest and its chart's CRDs, and those of the objects that the cluster holds. */
export async function inventoryOf(
  kubectl: Kubectl,
  { manifest, namespace }: StoredRelease,
  definitions: KubernetesObject[],
) {
  const objects = parseObjects(manifest);
  const table = await kubectl.run(['api-resources', '--namespaced=false', '--no-headers']);
  const clusterKinds = new Set(table.match(/\S+$/gm));
  const placed = objects.map(({ metadata, ...object }) => ({
    ...object,
    metadata: clusterKinds.has(object.kind) ? metadata : { namespace, ...metadata },
  })) as KubernetesObject[];
  const owners = placed.filter(it => /^(Kustomization|HelmRelease)$/.test(it.kind));
  const found = await Promise.all(owners.map(it => kubectl.find(it.kind, it.metadata)));
  return {
    entries: [...placed, ...definitions].map(inventoryEntry),
    owners: found.filter(it => it !== undefined),
  };
}

const FIELD_ORDER = [
  ...['kustomize', 'patches', 'images', 'patch', 'target', 'group', 'version', 'kind', 'namespace'],
  ...['name', 'annotationSelector', 'labelSelector', 'newName', 'newTag', 'digest'],
];

/** The digests of a spec's post-renderers and common metadata: of their JSON, as Go writes it. */
export function observedDigests({ spec: { postRenderers, commonMetadata } }: HelmRelease) {
  const digest = (json: string) =>
    digestOf(`${json.replace(/[<>&]/g, it => `\\u00${it.charCodeAt(0).toString(16)}`)}\n`);
  return {
    observedPostRenderersDigest: postRenderers
      ? digest(JSON.stringify(postRenderers, FIELD_ORDER))
      : null,
    observedCommonMetadataDigest: commonMetadata ? digest(JSON.stringify(commonMetadata)) : null,
  };
}
