import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'yaml';

/** The OpenAPI document. */
export const openApi = parse(readFileSync(join(__dirname, '../../openapi.yaml'), 'utf8'));

/** Clients must expect new fields, but our own answers may have none that the document lacks. */
const schemas = Object.fromEntries(
  Object.entries(openApi.components.schemas).map(([name, schema]) => [
    name,
    schema.properties ? { additionalProperties: false, ...schema } : schema,
  ]),
);
const ajv = new Ajv({ strict: false, formats: { 'date-time': /^\d{4}-\d\d-\d\dT[\d:.]+Z$/ } });
const validators = new Map();

/** `fetch`, which fails when an answer is not as the document describes it. */
export async function describedFetch(url, init) {
  const response = await fetch(url, init);
  const route = new URL(url).pathname.replace('/api/plumbline', '');
  const { responses } = openApi.paths[route][init.method.toLowerCase()];
  const described =
    responses[response.status] ?? (!response.ok && openApi.components.responses.Error);
  const schema = described.content['application/json']?.schema;
  if (schema) {
    const validate = validators.get(schema) ?? ajv.compile({ ...schema, components: { schemas } });
    validators.set(schema, validate);
    if (!validate(await response.clone().json())) {
      throw new Error(`${route} is not as openapi.yaml says: ${JSON.stringify(validate.errors)}`);
    }
  }
  return response;
}
