import { checkDepth } from './Budget';
import { takeString } from './literals';
import { PipelineParser } from './PipelineParser';
import { Scanner } from './Scanner';
import { Node, Template } from './syntax';
import { TemplateError } from './TemplateError';

const KEYWORD =
  /(?:if|else|end|with|range|break|continue|define|template|block)(?![\p{L}\p{Nd}_])/uy;

/** Where a list of nodes stands. */
type Nesting = { depth: number; inRange: boolean };

/** Parses Go's text/template, with `<<` and `>>` for delimiters. Throws a `TemplateError`. */
export function parse(text: string): Template {
  const scanner = new Scanner(text);
  const pipelines = new PipelineParser(scanner);
  const defined = new Map<string, Node[]>();

  /** Reads up to the keyword that ends the list, and leaves the rest of that action. */
  function list(nesting: Nesting): { nodes: Node[]; end?: string } {
    checkDepth(nesting.depth);
    const nodes: Node[] = [];
    for (;;) {
      nodes.push({ type: 'text', line: scanner.line, text: scanner.takeText() });
      const opened = scanner.open();
      const keyword = opened === 'action' ? scanner.take(KEYWORD) : undefined;
      if (!opened || keyword === 'end' || keyword === 'else') {
        return { nodes, end: keyword };
      }
      if (opened === 'action') {
        nodes.push(...action(keyword, nesting));
      }
    }
  }

  function action(keyword: string | undefined, nesting: Nesting): Node[] {
    const { line } = scanner;
    switch (keyword) {
      case 'if':
      case 'with':
      case 'range':
        return [control(keyword, nesting)];
      case 'break':
      case 'continue':
        if (!nesting.inRange) {
          throw new TemplateError(`${keyword} is outside a range`);
        }
        return closed([{ type: keyword, line }]);
      case 'define':
        if (nesting.depth > 0) {
          throw new TemplateError('define is inside another action');
        }
        define(closed(templateName()), nesting);
        return [];
      case 'template':
      case 'block': {
        const name = templateName();
        const pipeline = closed(scanner.isAtClosing() ? undefined : pipelines.pipeline());
        if (keyword === 'block') {
          define(name, nesting);
        }
        return [{ type: 'template', line, name, pipeline }];
      }
      default:
        return closed([{ type: 'action', line, pipeline: pipelines.pipeline() }]);
    }
  }

  function control(type: 'if' | 'with' | 'range', { depth, inRange }: Nesting): Node {
    const { line } = scanner;
    const inScope = pipelines.variables.length;
    const pipeline = closed(pipelines.pipeline(type === 'range' ? 2 : 1));
    const inside = { depth: depth + 1, inRange };
    const { nodes: body, end } = list({ ...inside, inRange: inRange || type === 'range' });
    let otherwise: Node[] = [];
    if (end !== 'else') {
      finish(end);
    } else if (type !== 'range' && scanner.take(new RegExp(`\\s+${type}\\b`, 'y'))) {
      otherwise = [control(type, inside)];
    } else {
      scanner.close();
      otherwise = listToEnd(inside);
    }
    pipelines.variables.length = inScope;
    return { type, line, pipeline, body, otherwise };
  }

  function define(name: string, { depth }: Nesting): void {
    if (defined.has(name)) {
      throw new TemplateError('a template is defined twice', 'unsupported');
    }
    const outer = pipelines.variables;
    pipelines.variables = ['$'];
    defined.set(name, listToEnd({ depth: depth + 1, inRange: false }));
    pipelines.variables = outer;
  }

  function templateName(): string {
    scanner.skipSpace();
    const name = takeString(scanner);
    if (name === undefined) {
      throw new TemplateError('the name of a template must be in quotes');
    }
    return name;
  }

  function listToEnd(nesting: Nesting): Node[] {
    const { nodes, end } = list(nesting);
    finish(end);
    return nodes;
  }

  function finish(end: string | undefined): void {
    if (end !== 'end') {
      throw new TemplateError('an if, with, range or define lacks its end');
    }
    scanner.close();
  }

  function closed<T>(read: T): T {
    scanner.close();
    return read;
  }

  try {
    const { nodes, end } = list({ depth: 0, inRange: false });
    if (end) {
      throw new TemplateError(`this ${end} belongs to nothing`);
    }
    return { nodes, defined };
  } catch (error) {
    throw error instanceof TemplateError ? Object.assign(error, { line: scanner.line }) : error;
  }
}
