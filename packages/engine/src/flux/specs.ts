import { describeRef, formatFieldPath, isJsonObject, Json } from '@plumbline/model';
import * as z from 'zod/mini';
import { ProblemError } from '../ProblemError';
import { Declaration } from '../render/Declaration';
import { placeOf } from '../render/placeOf';
import { reveal } from '../secrets/tracked';

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const texts = z.optional(z.array(z.string()));
const textMap = z.optional(z.record(z.string(), z.string()));
const list = <Shape extends z.core.$ZodShape>(shape: Shape) => z.optional(z.array(z.object(shape)));
const sourceRef = { kind: z.string(), name: z.string(), namespace: text };

/** The fields of a Flux Kustomization's spec that bear on what it applies. */
export const kustomizationSpec = z.object({
  sourceRef: z.object(sourceRef),
  path: text,
  targetNamespace: text,
  namePrefix: text,
  nameSuffix: text,
  patches: list({
    patch: z.string(),
    target: z.optional(
      z.object({
        group: text,
        version: text,
        kind: text,
        name: text,
        namespace: text,
        labelSelector: text,
        annotationSelector: text,
      }),
    ),
  }),
  patchesStrategicMerge: z.optional(z.array(z.unknown())),
  patchesJson6902: z.optional(z.array(z.unknown())),
  components: texts,
  ignoreMissingComponents: flag,
  images: list({ name: z.string(), newName: text, newTag: text, digest: text }),
  buildMetadata: texts,
  commonMetadata: z.optional(z.object({ labels: textMap, annotations: textMap })),
  postBuild: z.optional(
    z.object({
      substitute: textMap,
      substituteFrom: list({
        kind: z.enum(['ConfigMap', 'Secret']),
        name: z.string(),
        optional: flag,
      }),
      substituteStrategy: text,
    }),
  ),
});

/** The fields of a GitRepository's spec that decide its artifact. */
export const gitRepositorySpec = z.object({
  url: z.string(),
  ref: z.optional(z.object({ commit: text, name: text, semver: text, tag: text, branch: text })),
  ignore: text,
  sparseCheckout: texts,
  include: list({ repository: z.object({ name: z.string() }), fromPath: text, toPath: text }),
  recurseSubmodules: flag,
});

/** The fields of an OCIRepository's spec that decide its artifact. */
export const ociRepositorySpec = z.object({
  url: z.string(),
  insecure: flag,
  ref: z.optional(z.object({ digest: text, semver: text, semverFilter: text, tag: text })),
  layerSelector: z.optional(
    z.object({ mediaType: text, operation: z.optional(z.enum(['extract', 'copy'])) }),
  ),
  ignore: text,
});

const copyOperation = z.object({
  from: z.string().check(z.regex(/^@[^/]+\//)),
  to: z.string().check(z.regex(/^@artifact\//)),
  exclude: texts,
  strategy: z.optional(z.enum(['Overwrite', 'Merge', 'Extract'])),
});

const artifactSpec = z.object({
  name: z.string(),
  revision: text,
  originRevision: text,
  copy: z.array(copyOperation).check(z.minLength(1)),
});

/** The fields of an ArtifactGenerator's spec that decide its artifacts. */
export const artifactGeneratorSpec = z.object({
  sources: z.array(z.object({ alias: z.string(), ...sourceRef })),
  pathPattern: z.optional(z.string().check(z.regex(/^@[^/]+\//))),
  artifacts: z.array(artifactSpec),
});

export type KustomizationSpec = z.infer<typeof kustomizationSpec>;
export type GitRepositorySpec = z.infer<typeof gitRepositorySpec>;
export type OciRepositorySpec = z.infer<typeof ociRepositorySpec>;
export type ArtifactSpec = z.infer<typeof artifactSpec>;
export type CopyOperation = z.infer<typeof copyOperation>;

const EXPECTED: Record<string, string> = {
  string: 'must be text; put a number or a boolean in quotes',
  boolean: 'must be true or false',
  array: 'must be a list',
  object: 'must be a map',
  record: 'must be a map',
};

/** The API server drops a field that is null. */
function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) {
    return value.map(withoutNulls);
  }
  if (!isJsonObject(value)) {
    return value;
  }
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) =>
      item === null ? [] : [[key, withoutNulls(item)]],
    ),
  );
}

/** An object's spec, with its secrets in clear. One that the API server would refuse is `invalid-spec`. */
export function readSpec<Spec>(
  schema: z.ZodMiniType<Spec>,
  { ref, manifest, originOf }: Declaration,
): Spec {
  const parsed = schema.safeParse(withoutNulls(reveal(manifest.spec ?? {})), { reportInput: true });
  if (parsed.success) {
    return parsed.data;
  }
  const [issue] = parsed.error.issues;
  const path = ['spec', ...issue.path.filter(step => typeof step !== 'symbol')];
  const wrongType =
    issue.code === 'invalid_type'
      ? EXPECTED[issue.expected]
      : 'has a value that Flux does not accept';
  const fault = issue.input === undefined ? 'is missing; add it' : wrongType;
  throw new ProblemError(
    'invalid-spec',
    `${describeRef(ref)}: ${formatFieldPath(path)} ${fault}.`,
    placeOf(originOf(path)),
  );
}
