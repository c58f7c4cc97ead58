import { Json } from '@plumbline/model';
import { OpaqueValue, Tracked } from '../../../secrets/OpaqueValue';
import { opaqueParts, reveal } from '../../../secrets/tracked';
import { Budget, STEPS_TO_TRACK } from './Budget';
import { BUILT_INS } from './builtIns';
import { DATA_FUNCTIONS } from './dataFunctions';
import { plain } from './format';
import { NUMBER_FUNCTIONS } from './numberFunctions';
import { derivedFrom, unknownResult } from './opacity';
import { REGEX_FUNCTIONS } from './regexFunctions';
import { TemplateError } from './TemplateError';
import { checked, fail, parameterAt, TemplateFunction } from './TemplateFunction';
import { TEXT_FUNCTIONS } from './textFunctions';

const FUNCTIONS = new Map<string, TemplateFunction>(
  [BUILT_INS, TEXT_FUNCTIONS, REGEX_FUNCTIONS, DATA_FUNCTIONS, NUMBER_FUNCTIONS].flatMap(group =>
    Object.entries(group),
  ),
);

/** Whether a template may call a function of this name. */
export function isFunction(name: string): boolean {
  return FUNCTIONS.has(name) || ['inputs', 'and', 'or'].includes(name);
}

/** Calls a function. What it makes of a secret is secret, and what it makes of an unknown value is not known. */
export function callFunction(name: string, args: Tracked[], budget: Budget): Tracked {
  const declared = FUNCTIONS.get(name) as TemplateFunction;
  const call = (given: Json[]) => {
    const values = checked(name, declared, given);
    budget.spendText(declared.cost?.(...values) ?? 0);
    const result = declared.call(...values);
    budget.weigh(result);
    return result;
  };
  budget.weigh(args);
  const sources = opaqueParts(args);
  const looksAtOpaque = args.some(
    (arg, position) => arg instanceof OpaqueValue && parameterAt(declared, position) !== 'v',
  );
  if (name === 'index' && args.length > 2) {
    // What it finds on its way may be opaque.
    return args.reduce((value, key) => callFunction(name, [value, key], budget));
  }
  if (sources.length === 0 || (declared.moves && !looksAtOpaque)) {
    return call(args as Json[]);
  }
  if (declared.mutates) {
    fail(`${name} is given a map or a key that is secret or not known`, 'unsupported');
  }
  try {
    const result = call(reveal(args) as Json[]);
    budget.spend((plain(result).trim().split(/\s+/).length + sources.length) * STEPS_TO_TRACK);
    return derivedFrom(result, sources) ?? unknownResult([name, ...args]);
  } catch (error) {
    // What stands for an unknown value need not have its type.
    const isInDoubt = error instanceof TemplateError && error.code !== 'limit-exceeded';
    if (isInDoubt && sources.some(source => source.unknown)) {
      return unknownResult([name, ...args]);
    }
    throw error;
  }
}
