import { ObjectRef, Origin } from '@plumbline/model';
import type { RenderedObject } from '../render/types';
import { TrackedObject } from '../secrets/OpaqueValue';
import type { ValueOrigins } from './ValueOrigins';

/** What a HelmRelease has beyond other owners, as far as its render got. */
export interface Release {
  /** As helm knows it. */
  name: string;
  /** Where objects go that name no namespace. */
  namespace: string;
  /** Absent when it was not found. */
  chart?: {
    name: string;
    /** What the range selects, without the suffix that Flux adds. */
    version: string;
    /**
     * The line that asks for that version.
     * @internal
     */
    origin(): Origin | undefined;
    /**
     * Equal for equal files.
     * @internal
     */
    id: string;
    /**
     * It is read from Git, and Flux packs it again only when its version changes.
     * @internal
     */
    waitsForVersion: boolean;
  };
  /** `spec.valuesFrom` and `spec.values` merged, without the chart's defaults. */
  values: TrackedObject;
  /** Where a value is best set: the last values file in Git, else `spec.values`, else the HelmRelease. */
  valuesOrigin(): Origin | undefined;
  /**
   * The ConfigMaps and Secrets of `spec.valuesFrom`, and whether Flux fails without each.
   * @internal
   */
  valueSources: { ref: ObjectRef; required: boolean }[];
  /**
   * Those of them that are not at hand and may set anything. With any, no field of any object is certain.
   * @internal
   */
  unreadValues: ObjectRef[];
  /**
   * What else was not at hand, and may lead the chart into branches that were not rendered.
   * @internal
   */
  guessed?: string[];
  /** What helm runs and does not keep. They are not among the owner's objects. */
  hooks: readonly RenderedObject[];
  /** @internal */
  origins?: ValueOrigins;
}
