import { JsonScalar } from '@plumbline/model';

/** A term, and the fields that are then taken of it. The variable `.` is the dot. */
export type Operand = { fields: string[] } & (
  | { type: 'literal'; value: JsonScalar }
  | { type: 'variable' | 'function'; name: string }
  | { type: 'group'; pipeline: Pipeline }
);

/** `$a, $b := first command | second command`. */
export interface Pipeline {
  variables: string[];
  /** With `=`, which sets variables that are there. */
  assigns: boolean;
  commands: Operand[][];
}

/** A part of a template, and the line at which it starts. */
export type Node = { line: number } & (
  | { type: 'text'; text: string }
  | { type: 'action'; pipeline: Pipeline }
  | { type: 'if' | 'with' | 'range'; pipeline: Pipeline; body: Node[]; otherwise: Node[] }
  | { type: 'template'; name: string; pipeline?: Pipeline }
  | { type: 'break' | 'continue' }
);

/** A parsed template, with those that it defines. */
export interface Template {
  nodes: Node[];
  defined: Map<string, Node[]>;
}
