import { readBlockScalar } from './blockScalar';
import { Composer, Properties } from './Composer';
import { Cursor } from './Cursor';
import { fitsAsKey, readInline } from './flowSyntax';
import { Node, NodeList, Scalar } from './nodes';

/** What comes before a node: `key:` or `---`, a list's `-`, or the `?` or `:` of a key in long form. */
type Opening = 'key' | 'dash' | 'long';

/** Nearly every key is this, which needs none of the care that others do. */
const USUAL_KEY = /[A-Za-z][\w./-]{0,255}(?=:[ \n])/y;

const MISPLACED_COLON =
  'A colon and a space are where no key can be. Check the indentation, or quote the value.';
const MISALIGNED =
  'This does not line up with the entries above it. Check the indentation and the quotes.';

/** Reads the node that follows an indicator, within a map or list that is indented by `parent`. */
export function readBlockNode(
  composer: Composer,
  parent: number,
  opening: Opening,
  keyLine?: number,
  outer?: Properties,
): Node {
  const { cursor } = composer;
  const { lineComments } = cursor;
  cursor.skip(opening === 'key' || outer ? 'line' : 'nowhere');
  composer.sawLooseComment ||= cursor.lineComments > lineComments;
  if (cursor.atEnd || (cursor.opensLine && !belongsTo(cursor, parent, opening))) {
    const empty = composer.blank(keyLine ?? cursor.tokenLine, outer);
    return composer.complete(empty, outer);
  }
  const { column, position, line: firstLine } = cursor;
  const line = keyLine ?? firstLine;
  const mayNest = opening !== 'key' || cursor.opensLine;
  const mustBeKey = cursor.opensLine && column === parent;

  if (mayNest && cursor.atIndicator('-')) {
    composer.checkBlockTag(outer, line);
    return composer.complete(readList(composer, column, mustBeKey, line), outer);
  }
  if (mayNest && cursor.atIndicator('?')) {
    composer.checkBlockTag(outer, line);
    return composer.complete(readMap(composer, column, line), outer);
  }
  const own = composer.properties();
  if (own && (cursor.isBlank(0) || cursor.char === '#')) {
    return readBlockNode(composer, parent, opening, line, composer.combine(outer, own));
  }
  if (cursor.char === '|' || cursor.char === '>') {
    const style = cursor.char === '|' ? 'literal' : 'folded';
    const properties = composer.combine(outer, own);
    const scalar = composer.scalar(readBlockScalar(cursor, parent), style, line, properties);
    return composer.complete(scalar, properties);
  }

  const isAlias = cursor.char === '*';
  const node = readKeyOrValue(composer, parent, line, own);
  if (cursor.opensLine || !cursor.atIndicator(':')) {
    if (outer && isAlias) {
      cursor.fail('An alias has an anchor or a tag in front of it. Remove that.', firstLine);
    }
    // Only now is it known that a tag on the line above is this scalar's, and not that of a map.
    const isTagged = outer?.tag && node instanceof Scalar;
    const value = isTagged ? composer.scalar(node.text, node.style, line, outer) : node;
    return composer.complete(value, composer.combine(outer, own));
  }
  if (!mayNest || !fitsAsKey(cursor, firstLine, position)) {
    cursor.fail(MISPLACED_COLON);
  }
  composer.checkBlockTag(outer, line);
  return composer.complete(readMap(composer, column, line, composer.complete(node, own)), outer);
}

/** A map's value may be a list or a block scalar that is not indented at all. */
function belongsTo(cursor: Cursor, parent: number, opening: Opening): boolean {
  if (cursor.column !== parent) {
    return cursor.column > parent;
  }
  return (
    cursor.char === '|' || cursor.char === '>' || (opening !== 'dash' && cursor.atIndicator('-'))
  );
}

function readKeyOrValue(
  composer: Composer,
  parent: number,
  line: number,
  properties: Properties | undefined,
): Node {
  const { cursor } = composer;
  const node =
    readInline(composer, parent, line, false, properties) ??
    (properties && cursor.atIndicator(':')
      ? composer.blank(line, properties)
      : cursor.fail('A key or value starts with a character that YAML reserves. Quote it.'));
  while (!cursor.opensLine && (cursor.char === ' ' || cursor.char === '\t')) {
    cursor.take();
  }
  return node;
}

function readList(composer: Composer, indent: number, sharesIndent: boolean, line: number): Node {
  const { cursor } = composer;
  const items: Node[] = [];
  composer.enter();
  do {
    if (!cursor.atIndicator('-')) {
      if (sharesIndent) {
        break;
      }
      cursor.fail(MISALIGNED);
    }
    cursor.take();
    items.push(readBlockNode(composer, indent, 'dash'));
  } while (hasNextEntry(cursor, indent));
  composer.leave();
  return new NodeList(items, false, { line });
}

function readMap(composer: Composer, indent: number, line: number, firstKey?: Node): Node {
  const { cursor } = composer;
  const map = composer.newMap();
  let known = firstKey;
  composer.enter();
  do {
    if (!known && cursor.atIndicator('?')) {
      map.add(...readLongEntry(composer, indent));
    } else {
      const key = known ?? readKey(composer, indent);
      cursor.take();
      map.add(key, readBlockNode(composer, indent, 'key', cursor.line));
    }
    known = undefined;
  } while (hasNextEntry(cursor, indent));
  composer.leave();
  return map.finish(false, line);
}

function readKey(composer: Composer, indent: number): Node {
  const { cursor } = composer;
  const { line, position } = cursor;
  USUAL_KEY.lastIndex = position;
  if (USUAL_KEY.test(cursor.text)) {
    cursor.take(USUAL_KEY.lastIndex - position);
    const text = cursor.text.slice(position, cursor.position);
    return composer.complete(composer.scalar(text, 'plain', line), undefined);
  }
  if (cursor.atIndicator('-')) {
    cursor.fail(MISALIGNED);
  }
  const properties = composer.properties();
  const key = readKeyOrValue(composer, indent, line, properties);
  if (!cursor.atIndicator(':') || !fitsAsKey(cursor, line, position)) {
    cursor.fail('A key needs a colon and a space after it.', line);
  }
  return composer.complete(key, properties);
}

function readLongEntry(composer: Composer, indent: number): [Node, Node] {
  const { cursor } = composer;
  cursor.take();
  const { lineComments } = cursor;
  const key = readBlockNode(composer, indent, 'long');
  const hasValue = hasNextEntry(cursor, indent) && cursor.atIndicator(':');
  composer.sawLooseComment ||= cursor.lineComments > lineComments;
  if (!hasValue) {
    return [key, composer.blank(key.line)];
  }
  cursor.take();
  return [key, readBlockNode(composer, indent, 'long', key.line)];
}

function hasNextEntry(cursor: Cursor, indent: number): boolean {
  cursor.skip(cursor.opensLine ? 'nowhere' : 'line');
  if (cursor.atEnd || cursor.column < indent) {
    return false;
  }
  if (cursor.column > indent || !cursor.opensLine) {
    cursor.fail(cursor.atIndicator(':') ? MISPLACED_COLON : MISALIGNED);
  }
  return true;
}
