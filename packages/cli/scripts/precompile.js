// V8 compiles a function when it is first called, which is a tenth of a small render. Node's own compile cache holds
// only what is compiled on loading, and is empty on a CI runner. So the build runs a command, and keeps its bytecode.
const { execFileSync } = require('node:child_process');
const { cpSync, mkdtempSync, rmSync } = require('node:fs');
const { devNull, tmpdir } = require('node:os');
const { dirname, join } = require('node:path');

/** Found from the engine, since ./dev pack builds a copy of this package elsewhere. */
const EXAMPLE = join(
  dirname(require.resolve('@plumbline/engine/package.json')),
  '../../examples/fleet',
);

/** Renders the demo's fleet with the bundle. */
function precompile(nodeFlags = []) {
  const fleet = mkdtempSync(join(tmpdir(), 'plumbline-build-'));
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull };
  const run = (program, ...args) => execFileSync(program, args, { cwd: fleet, env });
  try {
    cpSync(EXAMPLE, fleet, { recursive: true });
    run('git', 'init', '--quiet');
    run(
      process.execPath,
      ...nodeFlags,
      join(__dirname, 'keepBytecode.js'),
      'render',
      '--entry=clusters/staging',
      '--output=json',
    );
  } finally {
    rmSync(fleet, { recursive: true, force: true });
  }
}

if (require.main === module) {
  precompile(process.argv.slice(2));
}

module.exports = { precompile };
