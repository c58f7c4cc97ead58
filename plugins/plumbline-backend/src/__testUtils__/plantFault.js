const { subscribe } = require('node:diagnostics_channel');
const { existsSync, readFileSync, rmSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const FAULTS = {
  thread: () => {
    throw new Error('The thread has crashed');
  },
  git: child => child.kill('SIGKILL'),
  backend: () => process.kill(process.pid, 'SIGKILL'),
};

// Loaded into a backend with --require. When a render next starts a process, the file `fault` says what dies, once.
if (!isMainThread) {
  subscribe('child_process', ({ process: child }) => {
    if (existsSync('fault')) {
      const fault = FAULTS[readFileSync('fault', 'utf8')];
      rmSync('fault');
      process.nextTick(fault, child);
    }
  });
}
