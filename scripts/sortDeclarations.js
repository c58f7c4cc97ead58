const ts = require('typescript');

const printer = ts.createPrinter();
const keyPrinter = ts.createPrinter({ removeComments: true });

/**
 * The text of a .d.ts file with its unions and object types sorted. tsc writes those that it infers in the order in
 * which it first met their parts, which an unrelated edit can change.
 */
function sortDeclarations(text) {
  const file = ts.createSourceFile('file.d.ts', text, ts.ScriptTarget.Latest);
  const sorted = (nodes, keyOf) =>
    nodes
      .map(node => [keyPrinter.printNode(ts.EmitHint.Unspecified, keyOf(node), file), node])
      .sort(([a], [b]) => Number(a > b) - Number(a < b))
      .map(([, node]) => node);
  const sortWithin = context =>
    function visit(original) {
      const node = ts.visitEachChild(original, visit, context);
      if (ts.isUnionTypeNode(node)) {
        const types = sorted(node.types, type => type);
        return ts.factory.createUnionTypeNode(types);
      }
      if (ts.isTypeLiteralNode(node) && node.members.every(ts.isPropertySignature)) {
        const members = sorted(node.members, member => member.name);
        return ts.factory.createTypeLiteralNode(members);
      }
      return node;
    };
  return printer.printFile(ts.transform(file, [sortWithin]).transformed[0]);
}

module.exports = { sortDeclarations };
