/**
 * Judges stored findings, without a cluster: rules, presets, the baseline file, and which values are alike.
 *
 * @packageDocumentation
 */
export { isSameQuantity } from '../compare/quantity';
export { mayBeDefault } from '../noise/defaults';
export { readRules } from '../rules/readRules';
export { parseRulesFile } from '../rules/rulesFile';
export type { RuleSet } from '../rules/RuleSet';
export {
  formatBaseline,
  parseBaseline,
  type BaselineEntry,
  type BaselineFile,
} from './baselineFile';
