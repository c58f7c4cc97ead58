import { hash } from 'node:crypto';
import { describeRef, objectKey, ObjectRef } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { refOf } from '../../render/objectRef';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { fingerprint, isTrackedObject, reveal, textAt, valueAt } from '../../secrets/tracked';
import { ClusterContext } from '../ClusterContext';
import { findHolder } from '../findHolder';
import { OPERATOR } from './kinds';

const DATA_FIELDS = ['data', 'stringData', 'binaryData'];
const CHECKSUM_FROM = `${OPERATOR}/checksumFrom`;

const annotation = (object: Tracked, name: string) =>
  textAt(object, 'metadata', 'annotations', name);
const unknown = (reason: string, ...parts: Tracked[]) =>
  new OpaqueValue('', { unknown: reason, version: hash('sha256', fingerprint(parts)) });

/** Carries out the annotations by which the operator takes data from other ConfigMaps and Secrets. */
export async function fillFromHolders(
  objects: TrackedObject[],
  context: ClusterContext,
): Promise<TrackedObject[]> {
  const copied = await Promise.all(
    objects.map(async object => withKubeConfig(await withCopy(object, context))),
  );
  const dataOf = async (reference: string): Promise<Tracked> => {
    const [kind, namespace = '', name = ''] = reference.trim().split('/');
    const ref = { group: '', kind, namespace, name };
    const own = copied.find(object => objectKey(refOf(reveal(object))) === objectKey(ref));
    const isHolder = ['ConfigMap', 'Secret'].includes(kind) && namespace && name;
    const holder = own || !isHolder ? { manifest: own } : await findHolder(ref, context);
    return typeof holder === 'string'
      ? holder
      : DATA_FIELDS.map(field => valueAt(holder.manifest, field) ?? null);
  };
  return Promise.all(
    copied.map(async object =>
      fingerprint(object).includes(CHECKSUM_FROM)
        ? ((await withChecksums(object, dataOf)) as TrackedObject)
        : object,
    ),
  );
}

async function withCopy(object: TrackedObject, context: ClusterContext): Promise<TrackedObject> {
  const { apiVersion, kind } = object;
  const from = annotation(object, `${OPERATOR}/copyFrom`);
  if (from === undefined || apiVersion !== 'v1' || (kind !== 'ConfigMap' && kind !== 'Secret')) {
    return object;
  }
  const [namespace, name, more] = from.split('/');
  const subject = describeRef(refOf(object));
  if (!namespace || !name || more !== undefined) {
    throw new ProblemError('invalid-spec', `${subject}: write copyFrom as NAMESPACE/NAME.`);
  }
  const ref: ObjectRef = { group: '', kind, namespace, name };
  const holder = await findHolder(ref, context);
  if (holder === 'absent') {
    const message = `${subject} is copied from a ${kind} that is not in the cluster. Create that, or correct copyFrom.`;
    throw new ProblemError('copy-source-missing', message);
  }
  const doubt = unknown(`copied from a ${kind} that is not at hand`, from);
  const source = holder === 'unreadable' ? { data: doubt, type: doubt } : holder.manifest;
  const { data = {}, binaryData, stringData, type = 'Opaque' } = source as TrackedObject;
  if (kind === 'ConfigMap') {
    return { ...object, data, ...(binaryData && { binaryData }) };
  }
  const { stringData: _replaced, data: own, ...rest } = object;
  const merged = isTrackedObject(own) && isTrackedObject(data) ? { ...own, ...data } : data;
  return { type, ...rest, data: merged, ...(stringData && { stringData }) };
}

function withKubeConfig(object: TrackedObject): TrackedObject {
  const from = annotation(object, `${OPERATOR}/convertKubeConfigFrom`);
  const { kind, data = {} } = object;
  if (from === undefined || kind !== 'ConfigMap' || !isTrackedObject(data)) {
    return object;
  }
  const doubt = unknown('taken from a kubeconfig in a Secret', from);
  return { ...object, data: { address: doubt, 'ca.crt': doubt, ...data } };
}

/** A checksum would give away a weak secret. So none is worked out, but each changes with the data that it is of. */
async function withChecksums(
  value: Tracked,
  dataOf: (reference: string) => Promise<Tracked>,
): Promise<Tracked> {
  if (Array.isArray(value)) {
    return Promise.all(value.map(item => withChecksums(item, dataOf)));
  }
  if (!isTrackedObject(value)) {
    return value;
  }
  const entries = Object.entries(value).map(async ([key, item]) => [
    key,
    await withChecksums(item, dataOf),
  ]);
  const map: TrackedObject = Object.fromEntries(await Promise.all(entries));
  const references = annotation(map, CHECKSUM_FROM);
  if (!references) {
    return map;
  }
  const data = await Promise.all(references.split(',').map(dataOf));
  const checksum = unknown('a checksum that the operator makes', references, data);
  const metadata = map.metadata as { annotations: TrackedObject };
  const annotations = { ...metadata.annotations, [`${OPERATOR}/checksum`]: checksum };
  return { ...map, metadata: { ...metadata, annotations } };
}
