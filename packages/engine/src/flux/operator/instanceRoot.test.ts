import { stringify } from 'yaml';
import {
  codes,
  configMap,
  fleet,
  kustomization,
  names,
  REMOTE,
  render,
  shown,
  summary,
  yaml,
} from '../../__testUtils__/fleet';
import { chartFiles, helmFleet, helmRelease, under } from '../../helm/__testUtils__/releases';
import { detectEntries } from '../detectEntries';

const instance = (sync = {}, ...patches) => ({
  apiVersion: 'fluxcd.controlplane.io/v1',
  kind: 'FluxInstance',
  metadata: { name: 'flux', namespace: 'flux-system' },
  spec: {
    kustomize: { patches },
    sync: {
      kind: 'GitRepository',
      url: REMOTE,
      ref: 'refs/heads/main',
      path: './clusters/prod',
      ...sync,
    },
  },
});
const adding = (kind, field, value) => ({
  target: { kind },
  patch: stringify([{ op: 'add', path: `/spec/${field}`, value }]),
});
const zone = ZONE => adding('Kustomization', 'postBuild', { substitute: { ZONE } });
const MAP = { 'clusters/prod/map.yaml': yaml(configMap('map', { zone: '${ZONE}' })) };
const atEntry = object => ({ ...MAP, 'clusters/prod/flux.yaml': yaml(object) });

describe('a FluxInstance', () => {
  it('gives the root and its source, with the patches that are for them', async () => {
    const controller = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'helm-controller' },
    };
    const unpruned = kustomization('fleet', undefined, { prune: false, sourceRef: undefined });
    const owners = await render({
      ...atEntry(
        instance(
          { name: 'fleet' },
          adding('Deployment', 'replicas', 2),
          { patch: yaml(controller, unpruned) },
          adding('GitRepository', 'ignore', 'ignored.yaml'),
          zone('east'),
        ),
      ),
      'clusters/prod/ignored.yaml': yaml(configMap('ignored')),
    });
    expect(Object.keys(owners)).toEqual(['fleet']);
    expect(owners.fleet).toMatchObject({
      problems: [],
      origin: { file: 'clusters/prod/flux.yaml' },
      manifest: { spec: { prune: false, sourceRef: { name: 'fleet' } } },
    });
    expect(names(owners.fleet)).toEqual(['map', 'flux']);
    expect(shown(owners.fleet, 'map').data.zone).toBe('east');
  });

  it('shows what a change to its patches does, at their line', async () => {
    const { diff } = await fleet(atEntry(instance({}, zone('east'))));
    const { changes } = await diff(atEntry(instance({}, zone('west'))));
    expect(changes.find(({ object }) => object.name === 'map').fields).toMatchObject([
      { before: 'east', after: 'west', origin: { file: 'clusters/prod/flux.yaml', line: 11 } },
    ]);
  });

  it.each([
    { kind: 'GitRepository', name: 'flux-system' },
    { kind: 'GitRepository', name: 'fleet' },
    {
      kind: 'OCIRepository',
      name: 'flux-system',
      url: 'oci://registry.invalid/fleet',
      ref: 'latest',
    },
  ])('is found under a child that reads the source which it makes: $kind $name', async sync => {
    const sourceRef = { kind: sync.kind, name: sync.name };
    const owners = await render({
      ...MAP,
      'clusters/prod/child.yaml': yaml(kustomization('child', 'flux', { sourceRef })),
      'flux/flux.yaml': yaml(instance(sync, zone('east'))),
    });
    expect(shown(owners[sync.name], 'map').data.zone).toBe('east');
    expect(owners.child).toMatchObject({ status: 'rendered', problems: [] });
  });

  it('is found in a chart, where charts are expanded', async () => {
    const template = `${yaml({ ...instance(), spec: undefined })}spec: {{ toJson .Values.instance }}\n`;
    const files = {
      ...MAP,
      ...under('charts/web', chartFiles({ 'instance.yaml': template })),
      'apps/flux.yaml': yaml(
        helmRelease({ values: { instance: instance({}, zone('east')).spec } }),
      ),
    };
    const owners = await (await helmFleet(files)).render();
    expect(shown(owners['flux-system'], 'map').data.zone).toBe('east');
    expect(owners.web).toMatchObject({ status: 'rendered', problems: [] });
  });

  it('is not assumed behind a source that nothing renders', async () => {
    const sourceRef = { kind: 'GitRepository', name: 'other' };
    const owners = await render({
      'clusters/prod/child.yaml': yaml(kustomization('child', 'apps', { sourceRef })),
      'apps/map.yaml': yaml(configMap('map')),
    });
    expect([owners['flux-system'].source.name, owners.child.status]).toEqual([
      'flux-system',
      'external',
    ]);
  });

  it('is not the root when it is applied to another cluster', async () => {
    const owners = await render({
      ...MAP,
      'clusters/prod/spoke.yaml': yaml(
        kustomization('spoke', 'flux', { kubeConfig: { secretRef: { name: 'spoke' } } }),
      ),
      'flux/flux.yaml': yaml(instance({}, zone('east'))),
    });
    expect(shown(owners['flux-system'], 'map').data.zone).toBe('${ZONE}');
    expect(codes(owners.spoke)).toEqual([]);
  });

  it('warns when it syncs another folder, and the entry is still what is rendered', async () => {
    const { diff } = await fleet({
      ...atEntry(instance({}, zone('east'))),
      'clusters/test/other.yaml': yaml(configMap('other')),
    });
    const result = await diff(atEntry(instance({ path: 'clusters/test' }, zone('east'))));
    expect(summary(result)).toEqual(['flux-system: modified FluxInstance/flux']);
    expect(result.problems).toMatchObject([
      { code: 'sync-elsewhere', side: 'head', file: 'clusters/prod/flux.yaml' },
    ]);
  });

  it('lends nothing to the root when it syncs another repository and folder', async () => {
    const elsewhere = {
      url: 'https://git.example.com/acme/other.git',
      path: 'prod',
      name: 'other',
    };
    const { 'flux-system': root } = await render(atEntry(instance(elsewhere, zone('east'))));
    expect([shown(root, 'map').data.zone, ...codes(root)]).toEqual(['${ZONE}', 'sync-elsewhere']);
  });

  it.each([
    [instance({ path: undefined }), 'invalid-spec'],
    [instance({}, adding('Kustomization', 'no/such', 1)), 'patch-failed'],
  ])('is an error where the operator would fail: %#', async (object, code) => {
    const { 'flux-system': root } = await render(atEntry(object));
    expect(root.problems).toMatchObject([
      { code, severity: 'error', file: 'clusters/prod/flux.yaml' },
    ]);
  });

  it('makes the folder that it syncs an entry, wherever it is written', async () => {
    const { renderer, repository } = await fleet({
      'bootstrap/prod.yaml': yaml(instance({ path: './envs/prod' })),
      'bootstrap/gone.yaml': yaml(instance({ path: './envs/gone' })),
      'bootstrap/oci.yaml': yaml(
        instance({ kind: 'OCIRepository', url: 'oci://a.invalid/b', path: './' }),
      ),
      'envs/prod/map.yaml': yaml(configMap('map')),
      'samples/apps.yaml': yaml(kustomization('sample', 'apps')),
    });
    expect(await detectEntries(renderer, await repository.snapshot('main'))).toEqual([
      { name: 'envs/prod', path: 'envs/prod' },
    ]);
  });
});
