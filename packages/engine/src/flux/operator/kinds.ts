/** The API group of Flux Operator, and the prefix of its annotations. */
export const OPERATOR = 'fluxcd.controlplane.io';

export const FLUX_INSTANCE = { group: OPERATOR, kind: 'FluxInstance' };
export const RESOURCE_SET = { group: OPERATOR, kind: 'ResourceSet' };
export const INPUT_PROVIDER = { group: OPERATOR, kind: 'ResourceSetInputProvider' };
