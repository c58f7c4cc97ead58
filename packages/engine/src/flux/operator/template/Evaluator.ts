import { getOwn, Json } from '@plumbline/model';
import { OpaqueValue, Tracked, TrackedObject } from '../../../secrets/OpaqueValue';
import { isTrackedObject } from '../../../secrets/tracked';
import { Budget } from './Budget';
import { callFunction } from './functions';
import { derivedFrom } from './opacity';
import { Operand, Pipeline } from './syntax';
import { fail, isTrue } from './TemplateFunction';

/** The dot, and the variables that are in scope, the latest last. */
export interface Scope {
  dot: Tracked;
  variables: { name: string; value: Tracked }[];
}

/** What one run of a template is given. */
export interface Run {
  inputs: TrackedObject;
  budget: Budget;
  /** The secret and unknown parts of the template's own text. */
  opaque: readonly OpaqueValue[];
}

/** The content of a value that decides what is written. An unknown one leaves all that follows unknown. */
export function decisive(value: Tracked): Json {
  if (value instanceof OpaqueValue && value.unknown !== undefined) {
    fail('what it makes depends on a value that is not known', 'unknown-inputs');
  }
  return (value instanceof OpaqueValue ? value.reveal() : value) as Json;
}

/** Gives the variables of a pipeline their values. */
export function bind({ variables, assigns }: Pipeline, values: Tracked[], scope: Scope): void {
  variables.forEach((name, index) => {
    if (assigns) {
      variableOf(name, scope).value = values[index];
    } else {
      scope.variables.push({ name, value: values[index] });
    }
  });
}

function variableOf(name: string, { variables }: Scope) {
  return variables.findLast(one => one.name === name) ?? fail(`${name} is not defined`);
}

/** Works out pipelines. */
export class Evaluator {
  /** The inputs that were read since this was last emptied. */
  reads: string[][] = [];

  constructor(private readonly run: Run) {}

  /** Its value, which its variable is given too. */
  pipeline(pipeline: Pipeline, scope: Scope): Tracked {
    const value = this.valueOf(pipeline, scope);
    bind(pipeline, [value], scope);
    return value;
  }

  valueOf({ commands }: Pipeline, scope: Scope): Tracked {
    const piped = commands.reduce<Tracked[]>((last, [head, ...operands]) => {
      if (head.type === 'function' && head.fields.length === 0 && head.name !== 'inputs') {
        const args = operands.map(operand => () => this.#operand(operand, scope));
        return [this.#call(head.name, [...args, ...last.map(value => () => value)])];
      }
      if (operands.length + last.length > 0 || (head.type === 'literal' && head.value === null)) {
        fail('a command must start with a function, or be one value');
      }
      return [this.#operand(head, scope)];
    }, []);
    return piped[0];
  }

  #call(name: string, args: (() => Tracked)[]): Tracked {
    if (name !== 'and' && name !== 'or') {
      const values = args.map(arg => arg());
      return callFunction(name, values, this.run.budget);
    }
    for (const arg of args.slice(0, -1)) {
      const value = arg();
      if (isTrue(decisive(value)) === (name === 'or')) {
        return value;
      }
    }
    return (args.at(-1) ?? fail(`${name} takes at least one value`))();
  }

  #operand(operand: Operand, scope: Scope): Tracked {
    this.run.budget.spend(1 + operand.fields.length + scope.variables.length / 16);
    return operand.fields.reduce(
      (value, key) => this.#field(value, key),
      this.#term(operand, scope),
    );
  }

  #term(term: Operand, scope: Scope): Tracked {
    switch (term.type) {
      case 'literal':
        return this.#literal(term.value);
      case 'group':
        return this.pipeline(term.pipeline, scope);
      case 'variable':
        return term.name === '.' ? scope.dot : variableOf(term.name, scope).value;
      default:
        if (term.name !== 'inputs') {
          return this.#call(term.name, []);
        }
        this.reads.push(term.fields);
        return this.run.inputs;
    }
  }

  /** A parent may have put a variable into a constant. */
  #literal(value: Json): Tracked {
    const sources = this.run.opaque.filter(source =>
      source.revealFragments().some(part => part && String(value).includes(part)),
    );
    const [source] = sources;
    return source
      ? new OpaqueValue(value, {
          secret: sources.some(({ secret }) => secret),
          unknown: sources.find(({ unknown }) => unknown)?.unknown,
          version: source.version,
        })
      : value;
  }

  #field(value: Tracked, key: string): Tracked {
    if (value instanceof OpaqueValue) {
      const item = this.#field(decisive(value), key) as Json;
      return derivedFrom(item, [value]) as OpaqueValue;
    }
    const item = isTrackedObject(value) ? getOwn(value, key) : undefined;
    return item === undefined
      ? fail(`there is no key ${key}. Add it to every input, or write get inputs "${key}"`)
      : item;
  }
}
