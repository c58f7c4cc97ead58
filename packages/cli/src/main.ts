import { createProgram, greet } from './program';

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
