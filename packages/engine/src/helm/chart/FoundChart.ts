import { Origin } from '@plumbline/model';
import { ValueLayer } from '../values/ValueLayer';
import { Chart } from './Chart';

/** The chart of a HelmRelease, as Flux hands it to helm. */
export interface FoundChart {
  chart: Chart;
  /** The version that Flux gives it. See `Installation.version`. */
  version: string;
  /** Its `valuesFiles`. */
  layers: ValueLayer[];
  /** The line that chooses its version. */
  origin(): Origin | undefined;
  /** The first line of one of its files, when that is in Git. */
  originOfFile?(path: string): Origin | undefined;
  waitsForVersion?: boolean;
}
