import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';

const ajv = new Ajv({ allowUnionTypes: true });

/** The schema of a command, as it is shipped. */
export function schemaOf(command, reviver?) {
  return JSON.parse(
    readFileSync(join(__dirname, `../../schemas/${command}.json`), 'utf8'),
    reviver,
  );
}

const closed = (_, part) => (part?.properties ? { ...part, additionalProperties: false } : part);

/** Parses a command's output, which must pass its schema and have no field that the schema lacks. */
export function checkedJson(command, text) {
  if (!ajv.getSchema(command)) {
    ajv.addSchema(schemaOf(command, closed), command);
  }
  const output = JSON.parse(text);
  if (!ajv.validate(command, output)) {
    throw new Error(`The output of ${command} fails its schema: ${JSON.stringify(ajv.errors)}`);
  }
  return output;
}
