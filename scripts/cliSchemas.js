// usage: node scripts/cliSchemas.js [--write]
// Compares the JSON Schema of each command's output with the model's type of it.
const fs = require('node:fs');
const { join } = require('node:path');
const { createGenerator } = require('ts-json-schema-generator');
const { root } = require('./packages');

const TYPES = {
  build: 'BuildResult',
  diff: 'DiffResult',
  drift: 'DriftResult',
  explain: 'ExplainResult',
  owners: 'OwnersResult',
  render: 'RenderResult',
  verify: 'VerifyResult',
};

const folder = join(root, 'packages/cli/schemas');
const generator = createGenerator({
  path: join(root, 'packages/model/src/commandResults.ts'),
  // A later version may add fields, and its output must still pass these schemas.
  additionalProperties: true,
  topRef: false,
  skipTypeCheck: true,
});

const stale = Object.entries(TYPES).flatMap(([command, type]) => {
  const file = join(folder, `${command}.json`);
  const { $schema, ...schema } = generator.createSchema(type);
  const text = `${JSON.stringify({ $schema, title: `plumbline ${command}`, ...schema }, null, 2)}\n`;
  return fs.existsSync(file) && fs.readFileSync(file, 'utf8') === text ? [] : { file, text };
});

if (process.argv[2] === '--write') {
  fs.mkdirSync(folder, { recursive: true });
  stale.forEach(({ file, text }) => fs.writeFileSync(file, text));
} else if (stale.length > 0) {
  stale.forEach(({ file }) => console.error(`${file} differs from its type.`));
  console.error("The command line's JSON has changed. If you mean it to, run");
  console.error('  ./dev api-reports\nand commit the schemas that change.');
  process.exitCode = 1;
}
