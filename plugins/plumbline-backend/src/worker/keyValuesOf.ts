import { KeyValue } from '@plumbline/backstage-plugin-common';
import { OwnerRender, RenderedObject } from '@plumbline/engine';
import { describeRef, formatFieldPath, objectKey, ObjectRef, ValueObject } from '@plumbline/model';
import { ObjectFacts } from '../matching/ObjectFacts';
import { keyFields } from './keyFields';

/** A rendered object, with its secrets hidden. */
export type Concealed = {
  owner: OwnerRender;
  object: RenderedObject;
  manifest: ValueObject;
  facts: Omit<ObjectFacts, 'owner'>;
};

const lineOf = (release: ObjectRef, { label, origin }: KeyValue) =>
  JSON.stringify([objectKey(release), label, origin?.repository, origin?.file, origin?.line]);

function ownKeyValues({ owner, object, manifest }: Concealed, holdsChart: boolean): KeyValue[] {
  return keyFields(object.ref, manifest, holdsChart).map(({ label, path, value }) => {
    const field = { label, path: formatFieldPath(path), value };
    if (!owner.release) {
      return { ...field, origin: owner.originOf(object, path) };
    }
    const last = owner.explain(object, path).at(-1);
    // A chart in Git has a line for its default.
    return last?.by === 'chart default' && !last.origin
      ? { ...field, chartDefault: true }
      : { ...field, origin: last?.origin };
  });
}

/** By `describeRef` of a release and of its chart's source: the version that the release has, if it is known. */
function chartVersions(all: Concealed[], owners: OwnerRender[]) {
  const versions = new Map(owners.map(it => [objectKey(it.ref), it.release?.chart?.version]));
  return new Map(
    all.flatMap(({ facts: { ref, uses = [] } }) => {
      const sources = uses.filter(({ kind }) => ['OCIRepository', 'HelmChart'].includes(kind));
      const version = versions.get(objectKey(ref));
      return [...(version ? [ref] : []), ...sources].map(it => [describeRef(it), version] as const);
    }),
  );
}

/**
 * The key values of each object of a cluster. A release's value is left out where a workload of its chart shows the same
 * line, and a chart's range has the version that it selects.
 */
export function keyValuesOf(all: Concealed[], owners: OwnerRender[]): KeyValue[][] {
  const versions = chartVersions(all, owners);
  const own = all.map(it => {
    const { ref } = it.object;
    return ownKeyValues(it, ref.kind === 'OCIRepository' && versions.has(describeRef(ref)));
  });
  const inWorkloads = new Set(
    all.flatMap(({ owner }, at) =>
      owner.release ? own[at].filter(it => it.origin).map(it => lineOf(owner.ref, it)) : [],
    ),
  );
  return all.map(({ object: { ref } }, at) => {
    const resolved = versions.get(describeRef(ref));
    return own[at]
      .filter(it => !inWorkloads.has(lineOf(ref, it)))
      .map(it => (it.label === 'chart' && it.value !== resolved ? { ...it, resolved } : it));
  });
}
