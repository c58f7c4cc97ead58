import { Capabilities } from '../render/ClusterEntry';
import { OpaqueValue, TrackedObject } from '../secrets/OpaqueValue';
import { Chart } from './chart/Chart';
import { HelmReleaseSpec } from './specs';

/** All that decides what a chart makes. */
export interface Installation extends Pick<
  HelmReleaseSpec,
  'postRenderers' | 'postRenderStrategy'
> {
  chart: Chart;
  /** The version that Flux gives the chart: this one or, for `unknown`, its own with a suffix that we cannot know. */
  version: string | 'unknown';
  name: string;
  namespace: string;
  values: TrackedObject;
  /** Stands for the values files that cannot be read, and changes when one does. */
  unread: string;
  capabilities?: Capabilities;
  validates: boolean;
  withCrds: boolean;
  withHooks: boolean;
  withTests: boolean;
  /** `spec.commonMetadata`. */
  stamps: { labels: TrackedObject; annotations: TrackedObject };
  /** The labels that lead to the HelmRelease. */
  originLabels: Record<string, string>;
  /** The opaque parts of the post-renderers. */
  inherited: OpaqueValue[];
}
