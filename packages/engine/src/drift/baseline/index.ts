/**
 * Judges stored findings, without a cluster: rules, presets and the baseline file.
 *
 * @packageDocumentation
 */
export { readRules } from '../rules/readRules';
export type { RuleSet } from '../rules/RuleSet';
export {
  formatBaseline,
  parseBaseline,
  type BaselineEntry,
  type BaselineFile,
} from './baselineFile';
export type { Mistake } from './mistakes';

/** @internal */
export { isSameQuantity } from '../compare/quantity';
/** @internal */
export { mayBeDefault } from '../noise/defaults';
/** @internal */
export { parseRulesFile } from '../rules/rulesFile';
