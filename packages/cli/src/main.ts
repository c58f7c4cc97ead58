import { createProgram, greet } from './program';

// Node's own status would be 1, which says "found changes".
process.on('uncaughtException', error => {
  process.stderr.write(`${error.stack}\n`);
  process.exit(2);
});

// `plumbline render | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') {
    throw error;
  }
});

const program = createProgram();
if (process.argv.length > 2) {
  program.parseAsync();
} else {
  greet(program);
}
