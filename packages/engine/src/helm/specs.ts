import * as z from 'zod/mini';
import { kustomizationSpec } from '../flux/specs';

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const reference = z.object({ kind: z.string(), name: z.string(), namespace: text });
const action = z.optional(
  z.object({
    crds: z.optional(z.enum(['Skip', 'Create', 'CreateReplace'])),
    disableHooks: flag,
    disableSchemaValidation: flag,
    preserveValues: flag,
  }),
);
const { patches, patchesStrategicMerge, patchesJson6902, images, commonMetadata } =
  kustomizationSpec.shape;

/** The fields of a HelmChart's spec, or of `spec.chart.spec` in a HelmRelease, that decide the chart. */
export const helmChartSpec = z.object({
  chart: z.string(),
  version: text,
  sourceRef: reference,
  reconcileStrategy: z.optional(z.enum(['ChartVersion', 'Revision'])),
  valuesFiles: z.optional(z.array(z.string())),
  ignoreMissingValuesFiles: flag,
});

const valuesReference = z.object({
  kind: z.enum(['ConfigMap', 'Secret']),
  name: z.string(),
  valuesKey: text,
  targetPath: text,
  optional: flag,
  literal: flag,
});

/** The fields of a HelmRelease's spec that bear on what it installs, but for `values`. */
export const helmReleaseSpec = z.object({
  chart: z.optional(z.object({ spec: helmChartSpec })),
  chartRef: z.optional(reference),
  releaseName: text,
  targetNamespace: text,
  install: action,
  upgrade: action,
  test: z.optional(z.object({ enable: flag })),
  valuesFrom: z.optional(z.array(valuesReference)),
  postRenderers: z.optional(
    z.array(
      z.object({
        kustomize: z.optional(
          z.object({ patches, patchesStrategicMerge, patchesJson6902, images }),
        ),
      }),
    ),
  ),
  postRenderStrategy: z.optional(z.enum(['nohooks', 'combined', 'separate'])),
  commonMetadata,
});

/** The fields of a HelmRepository's spec that say where its charts are. */
export const helmRepositorySpec = z.object({ url: z.string(), type: text, insecure: flag });

/** The fields of an OCIRepository's spec that choose a chart. */
export const ociChartSpec = z.object({
  url: z.string(),
  insecure: flag,
  ref: z.optional(z.object({ digest: text, semver: text, semverFilter: text, tag: text })),
  layerSelector: z.optional(z.object({ mediaType: text })),
});

export type HelmChartSpec = z.infer<typeof helmChartSpec>;
export type HelmReleaseSpec = z.infer<typeof helmReleaseSpec>;
export type HelmRepositorySpec = z.infer<typeof helmRepositorySpec>;
export type ValuesReference = z.infer<typeof valuesReference>;
