import { Composer, Properties } from './Composer';
import { Cursor } from './Cursor';
import { Node, NodeList } from './nodes';
import { atPlainScalar, readPlainScalar } from './plainScalar';
import { readQuotedScalar } from './quotedScalar';

const LONGEST_KEY = 1024;

/** Whether what started at `start` on `line` can be a key, given that a colon is at the cursor. */
export function fitsAsKey(cursor: Cursor, line: number, start: number): boolean {
  return cursor.line === line && cursor.position - start <= LONGEST_KEY;
}

/**
 * Reads an alias, a flow collection, or a scalar other than a block. Returns `undefined` when none starts here.
 * The caller completes the node, as only it knows which anchor is the node's. `parent` is the indentation of the block
 * map or list around it, and `line` is that of its key, if it has one.
 */
export function readInline(
  composer: Composer,
  parent: number,
  line: number,
  inFlow: boolean,
  properties: Properties | undefined,
): Node | undefined {
  const { cursor } = composer;
  const char = cursor.char;
  if (char === '"' || char === "'") {
    const style = char === '"' ? 'double' : 'single';
    return composer.scalar(readQuotedScalar(cursor, char), style, line, properties);
  }
  if (char === '[' || char === '{') {
    composer.enter();
    const collection = (char === '[' ? readList : readMap)(composer, parent, line);
    composer.leave();
    return collection;
  }
  if (char === '*') {
    return composer.alias(properties);
  }
  return !cursor.atEnd && atPlainScalar(cursor, inFlow)
    ? composer.scalar(readPlainScalar(cursor, parent, inFlow), 'plain', line, properties)
    : undefined;
}

function readList(composer: Composer, parent: number, line: number): Node {
  const items: Node[] = [];
  readEntries(composer, parent, ']', (first, value) => {
    if (value) {
      const pair = composer.newMap();
      pair.add(first, value);
      items.push(pair.finish(true, first.line));
    } else {
      items.push(first);
    }
  });
  return new NodeList(items, true, { line });
}

function readMap(composer: Composer, parent: number, line: number): Node {
  const map = composer.newMap();
  readEntries(composer, parent, '}', (key, value) =>
    map.add(key, value ?? composer.blank(key.line)),
  );
  return map.finish(true, line);
}

/** Reads up to the closing bracket. Unlike in YAML 1.2, the lines in between need no indentation. */
function readEntries(
  composer: Composer,
  parent: number,
  closer: ']' | '}',
  add: (first: Node, value: Node | undefined) => void,
): void {
  const { cursor } = composer;
  const firstLine = cursor.line;
  cursor.take();
  for (cursor.skip('anywhere'); cursor.char !== closer; cursor.skip('anywhere')) {
    const { line, position } = cursor;
    const isExplicit = takes(cursor, '?');
    const written = readNode(composer, parent);
    const first =
      written ?? (isExplicit ? composer.blank(line) : failInBrackets(cursor, closer, firstLine));
    // In a list, kustomize's reader swallows the indicator after a `?` that has no key.
    if (
      !written &&
      closer === ']' &&
      (takes(cursor, ',') || takes(cursor, ':') || takes(cursor, ']'))
    ) {
      cursor.skip('anywhere');
    }
    if ((isExplicit || fitsAsKey(cursor, line, position)) && takes(cursor, ':')) {
      add(first, readNode(composer, parent, line) ?? composer.blank(line));
    } else {
      add(first, isExplicit ? composer.blank(line) : undefined);
    }
    if (!takes(cursor, ',') && cursor.char !== closer) {
      failInBrackets(cursor, closer, firstLine);
    }
  }
  cursor.take();
}

function failInBrackets(cursor: Cursor, closer: string, firstLine: number): never {
  return cursor.atEnd
    ? cursor.fail(`A bracket is never closed. Add the ${closer}.`, firstLine)
    : cursor.fail(`A comma or ${closer} is missing. Quote values that hold any of , ? : [ ] { }.`);
}

function takes(cursor: Cursor, indicator: string): boolean {
  const found = cursor.char === indicator;
  if (found) {
    cursor.take();
  }
  return found;
}

function readNode(composer: Composer, parent: number, keyLine?: number): Node | undefined {
  const { cursor } = composer;
  cursor.skip('anywhere');
  const line = keyLine ?? cursor.line;
  let properties: Properties | undefined;
  for (let more = composer.properties(); more; more = composer.properties()) {
    properties = composer.combine(properties, more);
    cursor.skip('anywhere');
  }
  const node =
    readInline(composer, parent, line, true, properties) ??
    (properties && composer.blank(line, properties));
  cursor.skip('anywhere');
  return node && composer.complete(node, properties);
}
