import { createApiFactory, discoveryApiRef, fetchApiRef } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { catalogApiMock } from '@backstage/plugin-catalog-react/testUtils';
import { scaffolderApiRef } from '@backstage/plugin-scaffolder-react';

const LISTS = {
  clusters: 'listClusters',
  owners: 'listOwners',
  objects: 'listObjects',
  origins: 'listOrigins',
  files: 'listFiles',
  entities: 'listEntities',
  'pull-requests': 'listPullRequests',
  changes: 'listChanges',
  findings: 'listFindings',
  acceptances: 'listAcceptances',
};

const entity = (kind, name, annotations = {}) => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind,
  metadata: { name, namespace: 'default', annotations },
  spec: { type: 'service' },
});

const entities = [
  entity('Component', 'cart'),
  entity('Component', 'library', { 'plumbline/objects': 'none' }),
  entity('System', 'shop'),
  entity('Template', 'accept-drift'),
];

const properties = {
  entity: { type: 'string' },
  findings: { type: 'array', items: { type: 'object' }, 'ui:field': 'PlumblineFindingPicker' },
  ids: { type: 'array', items: { type: 'string' }, 'ui:field': 'PlumblineAcceptancePicker' },
};
const form = {
  title: 'Accept drift',
  steps: [{ title: 'Pick', schema: { type: 'object', properties } }],
};

/** What an app gives the plugin: a catalog, a template with both fields, and HTTP to the lists of a `fakeClient`. */
export function hostApis(client) {
  async function fetch(url) {
    const { pathname, searchParams } = new URL(url);
    const list = client[LISTS[pathname.replace('/api/plumbline/', '')]];
    const page = await list(Object.fromEntries(searchParams));
    return new Response(JSON.stringify(page), { headers: { 'content-type': 'application/json' } });
  }
  return [
    createApiFactory(discoveryApiRef, { getBaseUrl: async id => `http://localhost/api/${id}` }),
    createApiFactory(fetchApiRef, { fetch }),
    createApiFactory(catalogApiRef, catalogApiMock({ entities })),
    createApiFactory(scaffolderApiRef, { getTemplateParameterSchema: async () => form }),
  ];
}
