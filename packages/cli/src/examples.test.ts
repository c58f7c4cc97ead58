import { EXAMPLES } from './examples';
import { createProgram } from './program';

const COMMANDS = createProgram().commands.map(command => command.name());

describe('the examples in the help', () => {
  it.each(COMMANDS)('of %s are shown, and the command takes their arguments', async name => {
    for (const example of Object.values(EXAMPLES[name])) {
      const [action, writeOut] = [jest.fn(), jest.fn()];
      const program = createProgram();
      const command = program.commands.find(it => it.name() === name);
      command.exitOverride().action(action).configureOutput({ writeOut }).outputHelp();
      await program.parseAsync(example.split(' '), { from: 'user' });

      expect(writeOut.mock.calls.join()).toContain(`plumbline ${example}`);
      expect(action).toHaveBeenCalledTimes(1);
    }
  });
});
