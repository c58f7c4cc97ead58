const { readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { Script } = require('node:vm');

const filename = join(__dirname, '../dist/main.js');
const start = process.execArgv.includes('--snapshot-blob') ? '-snapshot' : '';
/** The build leaves it there. It fits only the Node that made it, started alike. Any other compiles the bundle as usual. */
const bytecodeFile = `${filename}.${process.version}-${process.platform}-${process.arch}${start}.bytecode`;

function readBytecode() {
  try {
    return readFileSync(bytecodeFile);
  } catch {
    return undefined;
  }
}

const script = new Script(`(require => {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: readBytecode(),
});

module.exports = {
  bytecodeFile,
  script,
  run: () => script.runInThisContext()(createRequire(filename)),
};
