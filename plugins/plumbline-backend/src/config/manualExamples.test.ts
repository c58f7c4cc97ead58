import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigReader } from '@backstage/config';
import { loadConfigSchema } from '@backstage/config-loader';
import { parse } from 'yaml';
import { readSettings } from './readSettings';

const ROOT = join(__dirname, '../../../..');
const PAGES = ['*.md', 'docs/*.md', '{packages,plugins}/*/README.md'];
/** The top keys of the manual's other YAML: entities, template fields, CI jobs, a baseline. All else is configuration, and a list is of rules. */
const NO_CONFIG = ['apiVersion', 'metadata', 'properties', 'jobs', 'acceptances'];
const VARIABLES = { FLEET_URL: 'https://git.example.com/acme/fleet' };

const isConfig = data => !NO_CONFIG.some(key => key in data) && !data.plumbline?.script;

const EXAMPLES = globSync(PAGES, { cwd: ROOT }).flatMap(file => {
  const page = readFileSync(join(ROOT, file), 'utf8');
  return [...page.matchAll(/^ *```ya?ml\n(.*?)^ *```/gms)]
    .map(({ 1: text, index }) => [
      `${file}:${page.slice(0, index).split('\n').length}`,
      parse(text.replace(/\$\{(\w+)\}/g, (_, name) => VARIABLES[name] ?? 'value')),
    ])
    .map(([place, data]) => [place, Array.isArray(data) ? { plumbline: { rules: data } } : data])
    .filter(([, data]) => isConfig(data));
});

let schema;

beforeAll(async () => {
  schema = await loadConfigSchema({
    dependencies: [
      '@plumbline/backstage-plugin-backend',
      '@plumbline/backstage-plugin-catalog-backend-module',
      '@backstage/integration',
      '@backstage/frontend-app-api',
      '@backstage/plugin-kubernetes-backend',
    ],
    excludePackageDependencies: true,
    noUndeclaredProperties: true,
  });
});

function faultsOf(data) {
  const faults = [];
  readSettings(new ConfigReader(data), { error: message => faults.push(message) });
  try {
    schema.process([{ context: 'example', data }]);
  } catch (error) {
    faults.push(error.message);
  }
  return faults;
}

describe("the manual's examples of configuration", () => {
  it.each(EXAMPLES)('at %s suit the schema and the reader', (_, data) => {
    expect(faultsOf(data)).toEqual([]);
  });

  it('would fail both with a key that does not exist', () => {
    expect(faultsOf({ plumbline: { pullRequests: { froks: true } } })).toEqual([
      expect.stringContaining('froks is not a known key'),
      expect.stringContaining('additionalProperty=froks'),
    ]);
  });
});
