import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { schemaOf } from './__testUtils__/checkedJson';
import { createProgram } from './program';

const COMMANDS = createProgram().commands.map(command => command.name());

describe('the schemas', () => {
  it('are one for each command', () => {
    expect(readdirSync(join(__dirname, '../schemas')).sort()).toEqual(
      COMMANDS.map(name => `${name}.json`).sort(),
    );
  });

  it('pass the fields of a later version, and refuse output that lacks one of this', () => {
    const passes = new Ajv({ allowUnionTypes: true }).compile(schemaOf('diff'));
    const problem = { code: 'later', severity: 'warning', message: '', later: 1 };
    const output = { schemaVersion: 1, complete: true, problems: [problem], later: 1 };
    expect([passes({ ...output, changes: [] }), passes(output)]).toEqual([true, false]);
  });
});
