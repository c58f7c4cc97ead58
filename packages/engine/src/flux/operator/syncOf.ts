import { build, BuiltObject, FileTree, parseYaml11 } from '@plumbline/kustomize';
import { describeRef, FieldPath, JsonObject, stringifyJson } from '@plumbline/model';
import * as z from 'zod/mini';
import { ProblemError } from '../../ProblemError';
import { Declaration } from '../../render/Declaration';
import { refOf } from '../../render/objectRef';
import { placeOf } from '../../render/placeOf';
import { inheritOpacity, scrub } from '../../secrets/inheritOpacity';
import { markSecrets } from '../../secrets/markSecrets';
import { opaqueParts, textAt, valueAt } from '../../secrets/tracked';
import { GIT_REPOSITORY, KUSTOMIZATION } from '../kinds';
import { kustomizationSpec, readSpec } from '../specs';

const optionalText = z.optional(z.string());
const instanceSpec = z.object({
  sync: z.object({
    kind: z.enum(['GitRepository', 'OCIRepository', 'Bucket']),
    url: z.string(),
    ref: z.string(),
    path: z.string(),
    name: optionalText,
    interval: optionalText,
    pullSecret: optionalText,
    provider: optionalText,
  }),
  kustomize: z.optional(z.object({ patches: kustomizationSpec.shape.patches })),
});

type InstanceSpec = z.infer<typeof instanceSpec>;
type Patch = NonNullable<NonNullable<InstanceSpec['kustomize']>['patches']>[number];

const FILE = 'sync.yaml';

/** The two objects by which Flux Operator makes a cluster follow a source. */
export interface Sync {
  source: Declaration;
  kustomization: Declaration;
}

/** What a FluxInstance makes of its `spec.sync`, with its patches applied. Throws a `ProblemError` where it would fail. */
export function syncOf(instance: Declaration): Sync {
  const { sync, kustomize } = readSpec(instanceSpec, instance);
  const objects = syncObjects(sync, instance.ref.namespace);
  const patches = (kustomize?.patches ?? []).flatMap((patch, index) =>
    partsFor(patch, objects).map(part => ({ part, index })),
  );
  const output = build({
    tree: treeOf(objects),
    directory: '',
    rewrite: () => ({ resources: [FILE], patches: patches.map(({ part }) => part as JsonObject) }),
    trace: true,
  });
  const opaque = opaqueParts(instance.manifest.spec ?? null);
  const declare = (built: BuiltObject): Declaration => {
    const manifest = inheritOpacity(markSecrets(built.manifest, []), opaque);
    const fieldFor = (path: FieldPath): FieldPath => {
      const at = built.explain?.(path).at(-1)?.at;
      const patch = at && 'rewritten' in at ? patches[Number(at.rewritten[1])] : undefined;
      if (patch) {
        return ['spec', 'kustomize', 'patches', patch.index, 'patch'];
      }
      const field = ['spec', 'sync', String(path[1])];
      return valueAt(instance.manifest, ...field) === undefined ? ['spec', 'sync'] : field;
    };
    return {
      ref: refOf(manifest),
      manifest,
      originOf: path => instance.originOf(path && fieldFor(path)),
    };
  };
  const [source, kustomization] = objects.map(({ kind }) =>
    output.objects.find(({ manifest }) => manifest.kind === kind),
  );
  if (!source || !kustomization) {
    const error = output.problems.find(({ severity }) => severity === 'error');
    const cause = error?.message ?? 'It deletes what spec.sync makes. Remove one of the two.';
    throw new ProblemError(
      error?.code ?? 'invalid-spec',
      `${describeRef(instance.ref)}, spec.kustomize.patches: ${scrub(cause, opaque)}`,
      placeOf(instance.originOf(['spec', 'kustomize', 'patches'])),
    );
  }
  return { source: declare(source), kustomization: declare(kustomization) };
}

function syncObjects(sync: InstanceSpec['sync'], namespace: string): JsonObject[] {
  const { kind, url, ref, path, pullSecret, provider, interval = '1m0s' } = sync;
  const name = sync.name || namespace;
  const metadata = { name, namespace };
  const location: Record<typeof kind, JsonObject> = {
    GitRepository: { url, ref: { name: ref } },
    OCIRepository: { url, ref: { tag: ref } },
    Bucket: { endpoint: url, bucketName: ref },
  };
  return [
    {
      apiVersion: `${GIT_REPOSITORY.group}/v1`,
      kind,
      metadata,
      spec: {
        interval,
        ...location[kind],
        ...(pullSecret && { secretRef: { name: pullSecret } }),
        ...(provider && { provider }),
      },
    },
    {
      apiVersion: `${KUSTOMIZATION.group}/v1`,
      kind: KUSTOMIZATION.kind,
      metadata,
      spec: { interval: '10m0s', path, prune: true, sourceRef: { kind, name } },
    },
  ];
}

/** A patch without a target fails unless it finds its object, and most are for the controllers, which we do not build. */
function partsFor(patch: Patch, objects: JsonObject[]): Patch[] {
  const isForAnother = (document: string) => {
    try {
      const parsed = parseYaml11(document);
      return !Array.isArray(parsed) && objects.every(({ kind }) => kind !== textAt(parsed, 'kind'));
    } catch {
      return false;
    }
  };
  return patch.target
    ? [patch]
    : patch.patch.split(/^---.*$/m).flatMap(text => (isForAnother(text) ? [] : { patch: text }));
}

function treeOf(objects: JsonObject[]): FileTree {
  const bytes = Buffer.from(objects.map(object => stringifyJson(object)).join('\n---\n'));
  return {
    entry: path => (path === FILE ? { type: 'file', size: bytes.length } : undefined),
    read: () => bytes,
  };
}
