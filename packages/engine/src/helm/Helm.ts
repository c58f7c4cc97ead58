import { Limits } from '@plumbline/kustomize';

/** How to run helm. */
export interface HelmOptions {
  /** By default `helm`, from PATH. */
  command?: string;
}

export class Helm {
  constructor(
    readonly options: HelmOptions,
    readonly limits?: Partial<Limits>,
  ) {}
}
