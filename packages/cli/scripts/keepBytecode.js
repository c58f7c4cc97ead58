// Runs the command line, and keeps all that V8 has compiled of it by the end.
const { renameSync, writeFileSync } = require('node:fs');
const { bytecodeFile, run, script } = require('../bin/load');

process.on('exit', () => {
  writeFileSync(`${bytecodeFile}.${process.pid}`, script.createCachedData());
  renameSync(`${bytecodeFile}.${process.pid}`, bytecodeFile);
});
run();
