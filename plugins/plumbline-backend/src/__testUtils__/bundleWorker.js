const { renameSync } = require('node:fs');
const { join } = require('node:path');
const { build } = require('esbuild');

// From source, each new thread spends seconds compiling the engine, and the tests start hundreds. They get this
// bundle instead, through `moduleNameMapper`. The demo, and so the browser test, runs the threads from source.
module.exports = async () => {
  const bundle = join(__dirname, '../../node_modules/.cache/worker.cjs');
  const draft = `${bundle}.${process.pid}`;
  await build({
    entryPoints: [join(__dirname, '../worker/index.ts')],
    outfile: draft,
    bundle: true,
    platform: 'node',
  });
  renameSync(draft, bundle);
};
