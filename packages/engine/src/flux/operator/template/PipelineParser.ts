import { checkDepth } from './Budget';
import { isFunction } from './functions';
import { takeLiteral } from './literals';
import { Scanner } from './Scanner';
import { Operand, Pipeline } from './syntax';
import { TemplateError } from './TemplateError';

const MAX_VARIABLES = 1000;

const NAME = /[\p{L}_][\p{L}\p{Nd}_]*/uy;
const VARIABLE = /\$[\p{L}\p{Nd}_]*/uy;
const FIELDS = /(?:\.[\p{L}_][\p{L}\p{Nd}_]*)+/uy;
const DECLARATION = /\$[\p{L}\p{Nd}_]*(?:\s*,\s*\$[\p{L}\p{Nd}_]*)?\s*:?=/uy;

/** Reads what is inside an action. */
export class PipelineParser {
  /** The variables that are in scope. */
  variables = ['$'];

  constructor(private readonly scanner: Scanner) {}

  /** Only that of `range` may declare two variables. */
  pipeline(mostVariables = 1, depth = 0): Pipeline {
    const { scanner } = this;
    checkDepth(depth);
    scanner.skipSpace();
    const declaration = scanner.take(DECLARATION) ?? '';
    const variables = declaration.match(/\$[^\s,:=]*/g) ?? [];
    if (variables.length > mostVariables) {
      throw new TemplateError('only range declares two variables');
    }
    if (this.variables.push(...variables) > MAX_VARIABLES) {
      throw new TemplateError(`it has more than ${MAX_VARIABLES} variables`, 'limit-exceeded');
    }
    const commands = [this.#command(depth)];
    while (scanner.take(/\|/y)) {
      commands.push(this.#command(depth));
    }
    return { variables, assigns: !declaration.endsWith(':='), commands };
  }

  #command(depth: number): Operand[] {
    const { scanner } = this;
    const operands: Operand[] = [];
    const isOver = () => scanner.isAtClosing() || scanner.sees(/[|)]/y);
    for (scanner.skipSpace(); !isOver();) {
      operands.push(this.#operand(depth));
      if (!scanner.skipSpace() && !isOver()) {
        throw new TemplateError(
          'an action has a character out of place, or lacks its >>. For a key with a dash, write index inputs "my-key"',
        );
      }
    }
    if (operands.length === 0) {
      throw new TemplateError('an action lacks a value');
    }
    return operands;
  }

  #operand(depth: number): Operand {
    const { scanner } = this;
    const fields = () => scanner.take(FIELDS)?.slice(1).split('.') ?? [];
    const value = takeLiteral(scanner);
    if (value !== undefined) {
      return { type: 'literal', value, fields: [] };
    }
    if (scanner.take(/\(/y)) {
      const pipeline = this.pipeline(1, depth + 1);
      if (!scanner.take(/\)/y)) {
        throw new TemplateError('a parenthesis is not closed');
      }
      return { type: 'group', pipeline, fields: fields() };
    }
    if (scanner.sees(FIELDS) || scanner.take(/\./y)) {
      return { type: 'variable', name: '.', fields: fields() };
    }
    const variable = scanner.take(VARIABLE);
    if (variable) {
      if (!this.variables.includes(variable)) {
        throw new TemplateError(`the variable ${variable} is not defined`);
      }
      return { type: 'variable', name: variable, fields: fields() };
    }
    const name = scanner.take(NAME);
    if (!name) {
      throw new TemplateError('an action has a character out of place, or is not closed');
    }
    if (!isFunction(name)) {
      throw new TemplateError(`the function ${name} is not supported`, 'unsupported');
    }
    return { type: 'function', name, fields: fields() };
  }
}
