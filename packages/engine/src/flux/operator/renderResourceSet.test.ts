import {
  apps,
  codes,
  configMap,
  deployment,
  fleet,
  kustomization,
  names,
  render,
  secret,
  shown,
  summary,
  yaml,
} from '../../__testUtils__/fleet';
import { reveal } from '../../secrets/tracked';

const HIDDEN = { $hidden: true };
const UNKNOWN = { $unknown: expect.any(String) };
const OPERATOR = 'fluxcd.controlplane.io';

const resourceSet = (spec, metadata = {}) => ({
  apiVersion: `${OPERATOR}/v1`,
  kind: 'ResourceSet',
  metadata: { name: 'tenants', namespace: 'flux-system', ...metadata },
  spec,
});
const provider = (name, spec, labels = {}) => ({
  apiVersion: `${OPERATOR}/v1`,
  kind: 'ResourceSetInputProvider',
  metadata: { name, namespace: 'flux-system', labels },
  spec,
});
const annotated = (object, name, value) => ({
  ...object,
  metadata: { ...object.metadata, annotations: { [`${OPERATOR}/${name}`]: value } },
});
const set = (spec, ...others) => ({ 'clusters/prod/set.yaml': yaml(resourceSet(spec), ...others) });
const tenants = async (...args) => (await render(set(...args))).tenants;
const teams = (...all) => all.map(team => ({ team }));

describe('a ResourceSet', () => {
  it('makes each resource for each input, once a name, with its labels', async () => {
    const owner = await tenants({
      commonMetadata: { labels: { tier: 'shop' }, annotations: { note: 'n' } },
      inputs: [
        { team: 'red', replicas: 1000000, on: 'enabled' },
        { team: 'blue', replicas: 2, on: 'disabled' },
      ],
      resources: [
        configMap('<< inputs.team >>', { n: '<< inputs.replicas | quote >>' }),
        configMap('shared', { first: '<< inputs.team >>', by: '<< inputs.provider.name >>' }),
        annotated(configMap('only-<< inputs.team >>'), 'reconcile', '<< inputs.on >>'),
      ],
      resourcesTemplate: `${yaml(configMap('shared', { lost: 'x' }))}---\n<<- if eq inputs.replicas 2 >>\n${yaml(configMap('two'))}<<- end >>\n`,
    });
    expect(owner).toMatchObject({ status: 'rendered', parent: { name: 'flux-system' } });
    expect(names(owner)).toEqual(['red', 'blue', 'shared', 'only-red', 'two']);
    expect(shown(owner, 'shared').data).toEqual({ first: 'red', by: 'tenants' });
    expect(shown(owner, 'red')).toMatchObject({
      data: { n: '1000000' },
      metadata: {
        annotations: { note: 'n' },
        labels: {
          tier: 'shop',
          [`resourceset.${OPERATOR}/name`]: 'tenants',
          [`resourceset.${OPERATOR}/namespace`]: 'flux-system',
        },
      },
    });
  });

  it('leads on to the Kustomizations that it makes, and a removed input prunes all below', async () => {
    const spec = inputs => ({
      inputs,
      resources: [kustomization('<< inputs.team >>', 'teams/<< inputs.team >>')],
    });
    const { render: renderAt, diff } = await fleet({
      ...set(spec(teams('red', 'blue'))),
      'teams/red/map.yaml': yaml(configMap('red-map')),
      'teams/blue/map.yaml': yaml(configMap('blue-map')),
    });
    const { blue, tenants: first } = await renderAt();
    expect([blue.parent.kind, ...names(blue)]).toEqual(['ResourceSet', 'blue-map']);
    expect((await renderAt()).tenants.objects).toBe(first.objects);
    const result = await diff(set(spec(teams('red'))));
    expect(summary(result)).toEqual([
      'flux-system: modified ResourceSet/tenants',
      'tenants: removed Kustomization/blue',
      'blue: removed ConfigMap/blue-map',
    ]);
    expect(result.changes.slice(1)).toMatchObject([{ pruned: true }, { pruned: true }]);
  });

  it('spares what says so, and all while it is suspended', async () => {
    const resources = [annotated(configMap('kept'), 'prune', 'disabled'), configMap('pruned')];
    const owner = await tenants({ resources });
    expect(owner.objects.map(owner.prunes)).toEqual([false, true]);
    const { tenants: suspended } = await render({
      'clusters/prod/set.yaml': yaml(
        annotated(resourceSet({ resources }), 'reconcile', 'Disabled'),
      ),
    });
    expect([suspended.suspended, suspended.prunesWhenDeleted(owner.objects[1])]).toEqual([
      true,
      false,
    ]);
  });

  it('runs steps in order, and refuses an object that two of them make', async () => {
    const step = (name, made) => ({ name, resources: [configMap(made)] });
    expect(names(await tenants({ steps: [step('a', 'one'), step('b', 'two')] }))).toEqual([
      'one',
      'two',
    ]);
    expect(codes(await tenants({ steps: [step('a', 'one'), step('b', 'one')] }))).toEqual([
      'invalid-spec',
    ]);
    expect(codes(await tenants({ steps: [step('a', 'one')], resources: [] }))).toEqual([
      'invalid-spec',
    ]);
  });

  const FILE = `apiVersion: ${OPERATOR}/v1
kind: ResourceSet
metadata: {name: tenants, namespace: flux-system}
spec:
  inputs:
    - team: red
      tag: "1"
    - team: blue
      tag: "2"
  resources:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: entry-<< inputs.team >>, namespace: shop}
      data:
        fixed: x
        tag: v<< inputs.tag >>
  resourcesTemplate: |
    <<- range $n := list "a" "b" >>
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: text-<< inputs.team >>-<< $n >>, namespace: shop}
    data:
      fixed: x
      tag: v<< inputs.tag >>
    <<- end >>
`;

  it.each(['\n', '\r\n'])(
    'points at the line of the template, then at that of the input',
    async ending => {
      const { tenants: owner } = await render({
        'clusters/prod/set.yaml': FILE.replaceAll('\n', ending),
      });
      const linesOf = (name, key) =>
        owner
          .explain(
            owner.objects.find(({ ref }) => ref.name === name),
            ['data', key],
          )
          .map(({ origin }) => origin.line);
      expect(linesOf('entry-red', 'fixed')).toEqual([15]);
      expect(linesOf('entry-blue', 'tag')).toEqual([16, 9]);
      expect(linesOf('text-blue-b', 'fixed')).toEqual([24]);
      expect(linesOf('text-red-b', 'tag')).toEqual([25, 7]);
      expect(owner.objects.map(object => owner.originOf(object).line)).toEqual([
        11, 11, 20, 20, 20, 20,
      ]);
    },
  );

  it.each([
    ['inputs.tga', 'bad-template', 'spec.resourcesTemplate: there is no key tga'],
    ['urlParse "a"', 'unsupported', 'urlParse'],
    ['": ["', 'bad-template', 'not valid YAML'],
  ])('fails alone on << %s >>, at its line', async (action, code, cause) => {
    const owners = await render({
      ...apps(),
      'apps/map.yaml': yaml(configMap('map')),
      'clusters/prod/set.yaml': FILE.replace(/inputs.tag( >>\n {4}<<-)/, `${action}$1`),
    });
    expect(owners.tenants).toMatchObject({
      status: 'failed',
      problems: [
        { code, file: 'clusters/prod/set.yaml', line: 25, message: expect.stringContaining(cause) },
      ],
    });
    expect(owners.apps.status).toBe('rendered');
  });
});

describe('input providers', () => {
  const zones = ['b', 'a'].map(zone =>
    provider(`zone-${zone}`, { type: 'Static', defaultValues: { team: zone } }, { role: 'zone' }),
  );

  it('follow the inline inputs by name, and have an id that only the cluster knows', async () => {
    const owner = await tenants(
      {
        inputs: [{ team: 'inline', id: 'mine' }],
        inputsFrom: [{ name: 'zone-b' }, { selector: { matchLabels: { role: 'zone' } } }],
        resources: [configMap('<< inputs.team >>', { id: '<< inputs.id | quote >>' })],
      },
      ...zones,
      provider('other', { type: 'GitHubBranch' }),
    );
    expect([owner.status, ...names(owner)]).toEqual(['partial', 'inline', 'a', 'b']);
    expect([shown(owner, 'inline').data.id, shown(owner, 'a').data.id]).toEqual(['mine', UNKNOWN]);
  });

  it('are permuted under their names', async () => {
    const owner = await tenants(
      {
        inputStrategy: { name: 'Permute' },
        inputs: teams('red', 'blue'),
        inputsFrom: [{ name: 'zone-a' }],
        resources: [
          configMap('<< inputs.tenants.team >>-<< inputs.zone_a.team >>', {
            id: '<< eq inputs.id (adler32sum "tenants=1/zone_a=0") | quote >>',
          }),
        ],
      },
      ...zones,
    );
    expect(owner.objects.map(({ ref, manifest }) => [ref.name, manifest.data.id])).toEqual([
      ['red-a', 'false'],
      ['blue-a', 'true'],
    ]);
  });

  it.each([
    ['asks a forge', [provider('open', { type: 'GitHubPullRequest' })]],
    ['is not in Git', []],
  ])('leave the objects unknown when one %s', async (_, others) => {
    const spec = { inputsFrom: [{ name: 'open' }], resources: [configMap('map')] };
    expect(await tenants(spec, ...others)).toMatchObject({
      status: 'external',
      objects: [],
      problems: [{ code: 'unknown-inputs', severity: 'warning' }],
    });
  });
});

describe('what is secret or unknown in a ResourceSet', () => {
  const fedBy = async (kind, spec, ...holders) =>
    render({
      ...apps({ postBuild: { substituteFrom: [{ kind, name: 'vars' }] } }, ...holders),
      'apps/set.yaml': yaml(resourceSet({ inputs: [{ team: 'red', token: '${V}' }], ...spec })),
    });
  const data = {
    same: '<< inputs.token >>',
    encoded: '<< inputs.token | b64enc >>',
    cut: '<< inputs | toJson | fromJson | dig "token" "" | trunc 8 | upper >>',
    fromList: '<< range splitList "-" inputs.token >><< . >>.<< end >>',
    constant: '<< "${V}" | b64enc >>',
    plain: '<< if hasKey inputs "team" >><< get inputs "team" >><< end >>',
  };

  it('stays hidden through functions, and in keys', async () => {
    const { tenants: owner } = await fedBy(
      'Secret',
      { resources: [configMap('map', data), configMap('keyed', { '<< inputs.token >>': 'v' })] },
      secret('vars', { V: 'plumtree-anchor' }, 'flux-system'),
    );
    expect(shown(owner, 'map').data).toEqual({
      ...Object.fromEntries(Object.keys(data).map(key => [key, HIDDEN])),
      plain: 'red',
    });
    expect(reveal(owner.objects[0].manifest).data.cut).toBe('PLUMTREE');
    expect(JSON.stringify(owner)).not.toMatch(/plumtree|anchor/i);
  });

  it('makes unknown only the fields that it feeds, unless it decides what is made', async () => {
    const { fromList: _, ...straight } = data;
    const { tenants: owner } = await fedBy('ConfigMap', {
      resources: [configMap('map', straight)],
    });
    expect(shown(owner, 'map').data).toEqual({
      ...Object.fromEntries(Object.keys(straight).map(key => [key, UNKNOWN])),
      plain: 'red',
    });
    const resourcesTemplate = `<< if eq inputs.token "on" >>\n${yaml(configMap('map'))}<< end >>`;
    const { tenants: undecided } = await fedBy('ConfigMap', { resourcesTemplate });
    expect([undecided.status, ...codes(undecided)]).toEqual(['external', 'unknown-inputs']);
  });

  it('is hidden in the ResourceSet itself, where that spells out a Secret', async () => {
    const owners = await render(
      set({
        resources: [secret('one', { password: 'pear' }), configMap('map', { fruit: 'apple' })],
        resourcesTemplate: yaml(secret('two', { password: 'pear' })),
      }),
    );
    expect(names(owners.tenants)).toEqual(['one', 'map', 'two']);
    expect(shown(owners.tenants, 'map').data).toEqual({ fruit: 'apple' });
    expect(JSON.stringify(owners)).not.toContain('pear');
  });
});

describe('data from other objects', () => {
  const copy = (object, from) => annotated(object, 'copyFrom', `flux-system/${from}`);

  it('is copied when it is at hand, and else is not known, nor are the variables in it', async () => {
    const owners = await render({
      ...set(
        {
          resources: [
            copy(configMap('copy', { lost: 'x' }), 'vars'),
            copy(secret('key', undefined), 'key'),
            copy(configMap('far', undefined, 'flux-system'), 'away'),
          ],
        },
        configMap('vars', { a: 'b' }, 'flux-system'),
        secret('key', { token: 'pear' }, 'flux-system'),
      ),
      ...apps({ postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'far' }] } }),
      'apps/map.yaml': yaml(configMap('map', { a: '${A}' })),
    });
    expect(shown(owners.tenants, 'copy').data).toEqual({ a: 'b' });
    expect(shown(owners.tenants, 'key')).toMatchObject({
      type: 'Opaque',
      stringData: { token: HIDDEN },
    });
    expect(shown(owners.tenants, 'far').data).toEqual(UNKNOWN);
    expect(shown(owners.apps, 'map').data.a).toEqual(UNKNOWN);
  });

  it('restarts a workload that has its checksum', async () => {
    const web = deployment();
    web.spec.template = annotated(web.spec.template, 'checksumFrom', 'ConfigMap/shop/settings');
    const files = level => set({ resources: [web] }, configMap('settings', { level }));
    const { changes } = await (await fleet(files('info'))).diff(files('debug'));
    expect(changes.at(-1)).toMatchObject({
      object: { name: 'web' },
      consequences: [{ code: 'restart' }],
    });
  });
});
