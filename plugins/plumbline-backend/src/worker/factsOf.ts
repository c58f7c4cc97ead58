import { getOwn, isJsonObject, ObjectRef, Value, ValueObject } from '@plumbline/model';
import { isHelmRelease, podSpecPath } from '../matching/kinds';
import { ObjectFacts } from '../matching/ObjectFacts';
import { fieldAt, listAt } from './fields';

type Use = Omit<ObjectRef, 'group'>;

/** The keys under which a pod's spec names configuration and volume claims. */
const POD_REFERENCES: Record<string, string> = {
  configMap: 'ConfigMap',
  configMapRef: 'ConfigMap',
  configMapKeyRef: 'ConfigMap',
  secret: 'Secret',
  secretRef: 'Secret',
  secretKeyRef: 'Secret',
  imagePullSecrets: 'Secret',
  persistentVolumeClaim: 'PersistentVolumeClaim',
};

function podReferences(value: Value | undefined, kind?: string): Value[] {
  if (Array.isArray(value)) {
    return value.flatMap(item => podReferences(item, kind));
  }
  if (!isJsonObject(value)) {
    return [];
  }
  const name = ['secretName', 'claimName', 'name'].map(key => fieldAt(value, [key])).find(Boolean);
  return kind
    ? [{ kind, name: name ?? null }]
    : Object.entries(value).flatMap(([key, item]) =>
        podReferences(item, getOwn(POD_REFERENCES, key)),
      );
}

function referencesOf(ref: ObjectRef, manifest: ValueObject): (Value | undefined)[] {
  if (isHelmRelease(ref)) {
    return [
      fieldAt(manifest, ['spec', 'chartRef']),
      fieldAt(manifest, ['spec', 'chart', 'spec', 'sourceRef']),
      ...listAt(manifest, ['spec', 'valuesFrom']),
    ];
  }
  if (ref.group === 'source.toolkit.fluxcd.io' && ref.kind === 'HelmChart') {
    return [fieldAt(manifest, ['spec', 'sourceRef'])];
  }
  const pod = podSpecPath(ref);
  return pod ? podReferences(fieldAt(manifest, pod)) : [];
}

function toUse(reference: Value | undefined, from: ObjectRef): Use[] {
  const [kind, name, namespace] = ['kind', 'name', 'namespace'].map(key =>
    fieldAt(reference, [key]),
  );
  return typeof kind === 'string' && typeof name === 'string'
    ? [
        {
          kind,
          name,
          namespace: typeof namespace === 'string' && namespace ? namespace : from.namespace,
        },
      ]
    : [];
}

/** What entity matching needs of an object, from its concealed manifest. */
export function factsOf(
  {
    ref,
    unhashedName,
    declaredAt,
  }: { ref: ObjectRef; unhashedName?: string; declaredAt?: { repository?: string; file: string } },
  manifest: ValueObject,
): Omit<ObjectFacts, 'owner'> {
  const labels = Object.entries(fieldAt(manifest, ['metadata', 'labels']) ?? {}).filter(
    (label): label is [string, string] => typeof label[1] === 'string',
  );
  return {
    ref,
    unhashedName,
    labels: Object.fromEntries(labels),
    file: declaredAt?.file,
    repository: declaredAt?.repository,
    uses: referencesOf(ref, manifest).flatMap(reference => toUse(reference, ref)),
  };
}
