import * as z from 'zod/mini';

const textMap = z.optional(z.record(z.string(), z.string()));
const maps = z.optional(z.array(z.record(z.string(), z.unknown())));
const templates = { resources: maps, resourcesTemplate: z.optional(z.string()) };

const selector = z.object({
  matchLabels: textMap,
  matchExpressions: z.optional(
    z.array(
      z.object({
        key: z.string(),
        operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist']),
        values: z.optional(z.array(z.string())),
      }),
    ),
  ),
});

/** The fields of a ResourceSet's spec that bear on what it applies. */
export const resourceSetSpec = z.object({
  ...templates,
  steps: z.optional(z.array(z.object({ name: z.string(), ...templates }))),
  inputs: maps,
  inputsFrom: z.optional(
    z.array(z.union([z.object({ name: z.string() }), z.object({ selector })])),
  ),
  inputStrategy: z.optional(
    z.object({
      name: z.enum(['Flatten', 'Permute']),
      includeEmptyProviders: z.optional(z.boolean()),
    }),
  ),
  commonMetadata: z.optional(z.object({ labels: textMap, annotations: textMap })),
});

export type ResourceSetSpec = z.infer<typeof resourceSetSpec>;
export type LabelSelector = z.infer<typeof selector>;
