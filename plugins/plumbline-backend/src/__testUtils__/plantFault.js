const { subscribe } = require('node:diagnostics_channel');
const { existsSync, readFileSync, rmSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const FAULTS = {
  thread: () =>
    process.nextTick(() => {
      throw new Error('The thread has crashed');
    }),
  // A signal from here may come after a quick git has ended.
  git: child => {
    const start = child.spawn.bind(child);
    child.spawn = options => start({ ...options, file: 'sh', args: ['sh', '-c', 'kill -KILL $$'] });
  },
  backend: () => process.kill(process.pid, 'SIGKILL'),
};

// Loaded into a backend with --require. When a render next starts a process, the file `fault` says what dies, once.
if (!isMainThread) {
  subscribe('child_process', ({ process: child }) => {
    if (existsSync('fault')) {
      const fault = FAULTS[readFileSync('fault', 'utf8')];
      rmSync('fault');
      fault(child);
    }
  });
}
