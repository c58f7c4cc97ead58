import { JsonObject } from '@plumbline/model';

/** How one run of helm differs from the plain one. The fields that differ with it are those that it feeds. */
export interface Variation {
  /** Other stand-ins for what is random or not known. */
  chance?: boolean;
  /** The flags that are not known are the other way round. */
  flags?: boolean;
  /** The texts that are not known are the chart's defaults, which its branches are likely to know. */
  choices?: boolean;
  /** What every `lookup` finds. */
  found?: JsonObject;
  upgrade?: boolean;
  /** Secrets are replaced; or are, but for those that the chart has a default for; or are left out; or flags are flipped. */
  secrets?: 'replaced' | 'defaulted' | 'omitted' | 'flipped';
  /** The schema is checked, as in the plain run. */
  validates?: boolean;
}
