// usage: node scripts/checkOpenApi.js
// Compares the backend's OpenAPI document with the types that its routes and its client share. The tests hold real
// answers to the document, but see only the fields that they bring about.
const fs = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { createGenerator } = require('ts-json-schema-generator');
const { root } = require('./packages');

const file = 'plugins/plumbline-backend/openapi.yaml';
const { parse } = createRequire(join(root, file))('yaml');
const api = parse(fs.readFileSync(join(root, file), 'utf8'));
const generator = createGenerator({
  path: join(root, 'plugins/plumbline-common/src/api/index.ts'),
  skipTypeCheck: true,
});

/** What the document has and no type does: the envelope of a list, whose type is generic, and Backstage's errors. */
const UNTYPED = ['Page', 'PageInfo', 'Error'];

const { schemas } = api.components;
const bodyOf = route => api.paths[route].post.requestBody.content['application/json'].schema;
const DESCRIPTIONS = {
  ...Object.fromEntries(
    Object.entries(schemas).filter(([name]) => /(Summary|Response)$/.test(name)),
  ),
  AcceptanceSummary: schemas.Acceptance,
  AcceptRequest: bodyOf('/acceptances'),
  ListProblem: schemas.Problem,
  RevokeRequest: bodyOf('/revocations'),
};

const mistakes = new Set();
/** For each schema of the document, the fields or values that some type has. One schema may describe several types. */
const found = new Map();
const definitions = {};

const nameIn = ({ $ref }) => decodeURIComponent($ref.split('/').at(-1));
const membersOf = schema => schema.enum ?? Object.keys(schema.properties ?? {});

function alternativesOf(type) {
  if (type.$ref) {
    return alternativesOf(definitions[nameIn(type)]);
  }
  return type.anyOf?.flatMap(alternativesOf) ?? [type];
}

function compare(path, reference, type) {
  const schema = reference.$ref ? schemas[nameIn(reference)] : reference;
  // Any JSON.
  if (!schema.type) {
    return;
  }
  for (const one of alternativesOf(type)) {
    if (one.type !== schema.type.replace('integer', 'number')) {
      mistakes.add(`${path} is described as ${schema.type}, but its type is ${one.type}`);
    } else if (one.items) {
      compare(`${path}[]`, schema.items, one.items);
    } else {
      compareMembers(path, schema, 'const' in one ? { enum: [one.const] } : one);
    }
  }
}

function compareMembers(path, schema, type) {
  found.set(schema, [...(found.get(schema) ?? []), ...membersOf(type)]);
  for (const member of membersOf(type)) {
    if (!membersOf(schema).includes(member)) {
      mistakes.add(`${path} has ${member}, which is not described`);
    } else if (type.properties) {
      compare(`${path}.${member}`, schema.properties[member], type.properties[member]);
    }
  }
  for (const field of schema.required?.filter(it => !type.required?.includes(it)) ?? []) {
    mistakes.add(`${path}.${field} is described as required, but its type may lack it`);
  }
}

for (const [name, schema] of Object.entries(DESCRIPTIONS)) {
  const type = generator.createSchema(name);
  Object.assign(definitions, type.definitions);
  compare(name, schema, type);
}
const named = new Map(
  Object.entries({ ...DESCRIPTIONS, ...schemas })
    .filter(([name]) => !UNTYPED.includes(name))
    .map(([name, schema]) => [schema, name]),
);
for (const schema of new Set([...named.keys(), ...found.keys()])) {
  for (const member of membersOf(schema).filter(it => !found.get(schema)?.includes(it))) {
    const name = named.get(schema) ?? `one of ${membersOf(schema).join(', ')}`;
    mistakes.add(`${member} is described in ${name}, but no type has it`);
  }
}

if (mistakes.size > 0) {
  console.error(`${file} differs from the API's types:\n  ${[...mistakes].join('\n  ')}`);
  process.exitCode = 1;
}
