import { isJsonObject, Json, JsonObject } from '@plumbline/model';
import { TemplateError } from './TemplateError';

/** The letters of a signature. `a` takes anything; so does `v`, and the function does not look at what it is. */
type Types = { s: string; i: bigint; b: boolean; m: JsonObject; l: Json[]; a: Json; v: Json };

type Arguments<Signature> = Signature extends `...${infer Letters}`
  ? Arguments<Letters>[number][]
  : Signature extends `${infer Letter extends keyof Types}${infer Rest}`
    ? [Types[Letter], ...Arguments<Rest>]
    : [];

/** A function of a template. In its values, every integer is a `bigint` and every `number` is a float. */
export interface TemplateFunction {
  /** One letter a parameter. Those after `...` repeat. */
  signature: string;
  call(...args: Json[]): Json;
  /** It only rearranges the items of maps and lists, so those may stay opaque. */
  moves?: boolean;
  /** It changes its first argument. */
  mutates?: boolean;
  /** Roughly how many characters it makes or looks at, where that may be far more than it is given. */
  cost?(...args: Json[]): number;
}

const CHECKS: Record<string, [name: string, fits: (value: Json) => boolean]> = {
  s: ['text', value => typeof value === 'string'],
  i: ['an integer', value => typeof value === 'bigint'],
  b: ['true or false', value => typeof value === 'boolean'],
  m: ['a map', isJsonObject],
  l: ['a list', Array.isArray],
};

/** Declares a function, whose arguments are typed by its signature. */
export function takes<Signature extends string>(
  signature: Signature,
  call: (...args: Arguments<Signature>) => Json,
  traits: {
    moves?: boolean;
    mutates?: boolean;
    cost?: (...args: Arguments<Signature>) => number;
  } = {},
): TemplateFunction {
  return { signature, call, ...traits } as unknown as TemplateFunction;
}

/** The letter of the parameter that takes the argument at a position. */
export function parameterAt({ signature }: TemplateFunction, position: number): string {
  const [fixed, repeated = ''] = signature.split('...');
  return fixed[position] ?? repeated[(position - fixed.length) % repeated.length];
}

/** The arguments as the function takes them. Like Go, it converts none, but lets nothing pass for an empty map. */
export function checked(name: string, declared: TemplateFunction, args: Json[]): Json[] {
  const [{ length }, repeated] = declared.signature.split('...');
  if (args.length < length || (args.length > length && !repeated)) {
    const count = `${repeated ? 'at least ' : ''}${length}`;
    throw new TemplateError(`${name} is given ${args.length} values, but takes ${count}`);
  }
  return args.map((given, position) => {
    const letter = parameterAt(declared, position);
    const value = letter === 'm' ? (given ?? {}) : given;
    if (CHECKS[letter]?.[1](value) === false) {
      throw new TemplateError(`value ${position + 1} of ${name} must be ${CHECKS[letter][0]}`);
    }
    return value;
  });
}

/** Whether `if` takes a value for true. */
export function isTrue(value: Json): boolean {
  return typeof value === 'object' && value !== null
    ? Object.keys(value).length > 0
    : Boolean(value);
}

/** Ends a template as a function of Go does that returns an error. */
export function fail(message: string, code?: TemplateError['code']): never {
  throw new TemplateError(message, code);
}
