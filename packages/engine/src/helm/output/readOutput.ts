import { Limits } from '@plumbline/kustomize';
import { isJsonObject, JsonObject, objectKey } from '@plumbline/model';
import { refOf } from '../../render/objectRef';
import { RenderedObject } from '../../render/types';
import { inheritOpacity } from '../../secrets/inheritOpacity';
import { markSecrets } from '../../secrets/markSecrets';
import { Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isTrackedObject } from '../../secrets/tracked';
import { Installation } from '../Installation';
import { ChartObject, documentsOf, hookEventsOf, isHook, isInCrds, objectsIn } from './documents';
import { placing } from './placing';
import { postRender } from './postRender';

/** An object that a chart makes, with the file that it is from. */
export type MadeObject = RenderedObject & { template: string };

/**
 * What one run of helm printed, as helm-controller applies it. A run that printed no CRDs is given the `crds` of one
 * that did.
 */
export function readOutput(
  output: string,
  installation: Installation,
  { limits, crds = [] }: { limits?: Partial<Limits>; crds?: JsonObject[] },
): MadeObject[] {
  const {
    postRenderers = [],
    postRenderStrategy = 'combined',
    originLabels,
    stamps,
  } = installation;
  const {
    crd = [],
    hook = [],
    plain = [],
  } = Object.groupBy(documentsOf(output), document => {
    if (isInCrds(document)) {
      return 'crd';
    }
    return isHook(document) ? 'hook' : 'plain';
  });
  const options = { postRenderers, limits };
  const seesHooks = postRenderers.length > 0 && postRenderStrategy !== 'nohooks';
  const apart = () => [
    ...postRender(plain, options),
    ...(seesHooks ? postRender(hook, options) : hook.flatMap(objectsIn)),
  ];
  const templated =
    seesHooks && postRenderStrategy === 'combined'
      ? postRender([...plain, ...hook], options)
      : apart();
  const definitions = crd
    .flatMap(objectsIn)
    .filter(it => it.manifest.kind === 'CustomResourceDefinition');
  const place = placing(installation.namespace, [
    ...crds,
    ...[...definitions, ...templated].map(it => it.manifest),
  ]);
  const finish = (
    { template, manifest }: ChartObject,
    role?: RenderedObject['role'],
  ): MadeObject => {
    const marked = markSecrets(place(named(manifest)), []);
    const isStamped = !role || (role === 'hook' && postRenderStrategy !== 'nohooks');
    const inherited = role === 'crd' ? marked : inheritOpacity(marked, installation.inherited);
    const stamped = isStamped
      ? stamp(inherited, { ...stamps.labels, ...originLabels }, stamps.annotations)
      : stamp(inherited, role === 'crd' ? originLabels : {}, {});
    return { ref: refOf(stamped), manifest: stamped, template, ...(role && { role }) };
  };
  const made = templated.flatMap(object => {
    const events = hookEventsOf(object.manifest);
    const isRun = events?.some(event =>
      event.startsWith('test') ? installation.withTests : installation.withHooks,
    );
    return events && !isRun ? [] : finish(object, events && 'hook');
  });
  // Subcharts often bring the same CRD, and a template may make it too.
  const byName = new Map(definitions.map(it => [objectKey(refOf(it.manifest)), it]));
  made.filter(({ role }) => !role).forEach(({ ref }) => byName.delete(objectKey(ref)));
  return [...[...byName.values()].map(it => finish(it, 'crd')), ...made];
}

/** A hook may leave its name to the API server. */
function named(manifest: JsonObject): JsonObject {
  const { metadata } = manifest;
  return isJsonObject(metadata) && !metadata.name && metadata.generateName
    ? { ...manifest, metadata: { ...metadata, name: metadata.generateName } }
    : manifest;
}

function stamp(manifest: TrackedObject, labels: TrackedObject, annotations: TrackedObject) {
  const asMap = (value?: Tracked) => (isTrackedObject(value) ? value : {});
  const metadata = { ...asMap(manifest.metadata) };
  for (const [field, added] of Object.entries({ labels, annotations })) {
    if (Object.keys(added).length > 0) {
      metadata[field] = { ...asMap(metadata[field]), ...added };
    }
  }
  return { ...manifest, metadata };
}
