import { isJsonObject, Json } from '@plumbline/model';
import { OpaqueValue, Tracked } from '../../../secrets/OpaqueValue';
import { opaqueParts, reveal } from '../../../secrets/tracked';
import { checkDepth, STEPS_TO_TRACK } from './Budget';
import { bind, decisive, Evaluator, Run, Scope } from './Evaluator';
import { byBytes, plain } from './format';
import { derivedFrom } from './opacity';
import { Output } from './Output';
import { Node, Pipeline, Template } from './syntax';
import { TemplateError } from './TemplateError';
import { fail, isTrue } from './TemplateFunction';

type Jump = 'break' | 'continue' | undefined;
type Control = Extract<Node, { body: Node[] }>;

/** Runs a template as Flux Operator does: without a dot, and failing on a missing key. Throws a `TemplateError`. */
export function execute({ nodes, defined }: Template, run: Run): Output {
  const { budget } = run;
  const output = new Output();
  const evaluator = new Evaluator(run);
  let line = 1;

  /** The variables that a list declares end with it. */
  function walk(list: Node[], scope: Scope, depth: number): Jump {
    checkDepth(depth);
    const inScope = scope.variables.length;
    let jump: Jump;
    for (const node of list) {
      line = node.line;
      budget.spend(1);
      jump = visit(node, scope, depth + 1);
      if (jump) {
        break;
      }
    }
    scope.variables.length = inScope;
    return jump;
  }

  function visit(node: Node, scope: Scope, depth: number): Jump {
    switch (node.type) {
      case 'text':
        spendOutput(node.text);
        output.addText(node.text, line);
        return undefined;
      case 'action':
        write(node.pipeline, scope);
        return undefined;
      case 'template': {
        const dot = node.pipeline ? evaluator.pipeline(node.pipeline, scope) : null;
        const body = defined.get(node.name) ?? fail('it calls a template that is not defined');
        return walk(body, scopeOf(dot), depth);
      }
      case 'if':
      case 'with':
      case 'range': {
        const inScope = scope.variables.length;
        const jump = (node.type === 'range' ? loop : branch)(node, scope, depth);
        scope.variables.length = inScope;
        return jump;
      }
      default:
        return node.type;
    }
  }

  function write(pipeline: Pipeline, scope: Scope): void {
    evaluator.reads = [];
    const value = evaluator.pipeline(pipeline, scope);
    if (pipeline.variables.length === 0) {
      budget.weigh(value);
      const text = plain(reveal(value) ?? '<no value>');
      spendOutput(text, evaluator.reads.length);
      output.addValue(text, line, evaluator.reads);
      opaqueParts(value).forEach(part => output.opaque.add(part));
    }
  }

  function spendOutput(text: string, reads = 0): void {
    budget.spendText(text.length);
    budget.spend(text.split('\n').length * (1 + reads));
  }

  function branch({ type, pipeline, body, otherwise }: Control, scope: Scope, depth: number): Jump {
    const value = evaluator.pipeline(pipeline, scope);
    return isTrue(decisive(value))
      ? walk(body, type === 'with' ? { ...scope, dot: value } : scope, depth)
      : walk(otherwise, scope, depth);
  }

  function loop({ pipeline, body, otherwise }: Control, scope: Scope, depth: number): Jump {
    const value = evaluator.valueOf(pipeline, scope);
    const content = decisive(value);
    budget.spend(typeof content === 'bigint' ? Number(content) : 0);
    const entries = entriesOf(content, pipeline);
    budget.spend(entries.length * (value instanceof OpaqueValue ? STEPS_TO_TRACK : 1));
    bind(pipeline, [value, value], scope);
    const partOf = (part: Json) =>
      value instanceof OpaqueValue ? (derivedFrom(part, [value]) as OpaqueValue) : part;
    for (const entry of entries) {
      const [key, item] = [Array.isArray(content) ? entry[0] : partOf(entry[0]), partOf(entry[1])];
      const values = pipeline.variables.length === 2 ? [key, item] : [item];
      bind({ ...pipeline, assigns: true }, values, scope);
      if (walk(body, { ...scope, dot: item }, depth) === 'break') {
        break;
      }
    }
    return entries.length === 0 ? walk(otherwise, scope, depth) : undefined;
  }

  try {
    walk(nodes, scopeOf(null), 0);
    return output;
  } catch (error) {
    throw error instanceof TemplateError ? Object.assign(error, { line }) : error;
  }
}

function scopeOf(dot: Tracked): Scope {
  return { dot, variables: [{ name: '$', value: dot }] };
}

function entriesOf(value: Json, { variables }: Pipeline): [key: Json, item: Json][] {
  if (Array.isArray(value)) {
    return value.map((item, index) => [BigInt(index), item]);
  }
  if (isJsonObject(value)) {
    return Object.entries(value).sort(([left], [right]) => byBytes(left, right));
  }
  if (typeof value === 'bigint' && variables.length < 2) {
    return Array.from({ length: Number(value) }, (_, index) => [null, BigInt(index)]);
  }
  return value === null ? [] : fail('range takes a list, a map or an integer');
}
