import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { startControlPlane } from '@plumbline/sandbox';
import { parseAllDocuments } from 'yaml';
import { diffRevisions } from '../..';
import {
  apps,
  codes,
  configMap,
  fleet,
  kustomization,
  PROD,
  secret,
  shown,
  summary,
  yaml,
} from '../../__testUtils__/fleet';
import { reveal } from '../../secrets/tracked';

const HIDDEN = { $hidden: true };
const UNKNOWN = { $unknown: expect.any(String) };

const map = (name, optional) => ({ kind: 'ConfigMap', name, optional });
const vault = (name, optional) => ({ kind: 'Secret', name, optional });
const from = (...substituteFrom) => ({ postBuild: { substituteFrom } });
const uses = data => ({ 'apps/map.yaml': yaml(configMap('map', data)) });
const seen = ({ kind, name }, data) => ({
  ref: { group: '', kind, namespace: 'flux-system', name },
  data,
});
const encrypted = data => ({
  ...secret('vars', { A: `ENC[AES256_GCM,data:${data},type:str]` }, 'flux-system'),
  sops: { mac: data },
});

/** A repository, whose cluster the config and earlier scans say more of. */
async function configured(files, settings) {
  const { renderer, repository, git } = await fleet(files);
  const entry = { ...PROD, ...settings };
  const { owners } = await renderer.render(entry, await repository.snapshot('main'));
  const owner = owners.find(({ ref }) => ref.name === 'apps');
  return {
    owner,
    data: owner.status === 'failed' ? undefined : shown(owner, 'map').data,
    diff: edits => {
      git.commitOn('change', edits);
      return diffRevisions({ renderer, entries: [entry], base: 'main', head: 'change' });
    },
  };
}

describe('what was last seen of the cluster', () => {
  it('gives the values of a ConfigMap and the keys of a Secret', async () => {
    const { owner, data } = await configured(
      {
        ...apps(from(map('vars'), vault('vars'), map('gone', true))),
        ...uses({ a: '${A}', b: 'x${B}', c: '${C:=default}' }),
      },
      {
        facts: {
          holders: [
            seen(map('vars'), { A: 'a', B: 'lost' }),
            seen(vault('vars'), { B: null }),
            seen(map('gone')),
          ],
        },
      },
    );
    expect(data).toEqual({ a: 'a', b: HIDDEN, c: 'default' });
    expect(owner).toMatchObject({ status: 'partial', problems: [] });
  });

  it('fails a Kustomization that needs what is not there', async () => {
    const files = { ...apps(from(map('vars'))), ...uses({}) };
    const { owner } = await configured(files, { facts: { holders: [seen(map('vars'))] } });
    expect(codes(owner)).toEqual(['variable-source-missing']);
  });

  it('does not hide that a change deletes a ConfigMap', async () => {
    const { diff } = await configured(
      {
        ...apps(from(map('vars', true)), configMap('vars', { A: 'a' }, 'flux-system')),
        ...uses({ a: '${A}' }),
      },
      { facts: { holders: [seen(map('vars'), { A: 'a' })] } },
    );
    const { changes } = await diff(apps(from(map('vars', true))));
    expect(changes.find(({ object }) => object.name === 'map').fields).toMatchObject([
      { before: 'a', after: UNKNOWN },
    ]);
  });

  it('does not hide that a change rotates an encrypted value', async () => {
    const { diff } = await configured(
      { ...apps(from(vault('vars')), encrypted('old')), ...uses({ a: '${A}' }) },
      { facts: { holders: [seen(vault('vars'), { A: null })] } },
    );
    expect(summary(await diff(apps(from(vault('vars')), encrypted('new'))))).toContain(
      'apps: modified ConfigMap/map',
    );
  });
});

describe('a variable from the config', () => {
  const variables = { A: 'given', B: 'given', C: 'given' };

  it('stands in for a source that is not at hand, and the warning names it as the fix for the rest', async () => {
    const { owner, data } = await configured(
      {
        ...apps(
          {
            postBuild: { substituteFrom: [map('away'), map('here')], substitute: { C: 'inline' } },
          },
          configMap('here', { B: 'rendered' }, 'flux-system'),
        ),
        ...uses({ a: '${A}', b: '${B}', c: '${C}', d: '${D}' }),
      },
      { variables },
    );
    expect(data).toEqual({ a: 'given', b: 'rendered', c: 'inline', d: UNKNOWN });
    expect(owner.problems).toMatchObject([
      { message: expect.stringMatching(/^D: .*plumbline\.clusters\.prod\.variables\.$/) },
    ]);
    expect(owner.explain(owner.objects[0], ['data', 'a']).at(-1).by).toBe(
      'variable A, from plumbline.clusters.prod.variables',
    );
  });

  it('is not used where every source is known, since Flux would not have it', async () => {
    const { owner, data } = await configured(
      { ...apps(from(map('vars'))), ...uses({ a: 'x${A}', b: '${B}' }) },
      { variables, facts: { holders: [seen(map('vars'), { B: 'live' })] } },
    );
    expect([data, codes(owner)]).toEqual([{ a: 'x', b: 'live' }, ['undefined-variable']]);
  });

  it.each([
    ['withheld', { facts: { holders: [seen(vault('vars'), { A: null })] } }],
    ['in a Secret that is not at hand', {}],
  ])('is known but hidden when it stands for a value that is %s', async (_, settings) => {
    const { owner, data } = await configured(
      { ...apps(from(vault('vars'))), ...uses({ a: '${A}' }) },
      { variables, ...settings },
    );
    expect([owner.status, data.a]).toEqual(['rendered', HIDDEN]);
    expect(reveal(owner.objects[0].manifest).data.a).toBe('given');
  });

  it('still shows a rotation of the encrypted value that it stands for', async () => {
    const { owner, diff } = await configured(
      { ...apps(from(vault('vars')), encrypted('old')), ...uses({ a: '${A}' }) },
      { variables },
    );
    expect(owner.status).toBe('rendered');
    const result = await diff(apps(from(vault('vars')), encrypted('new')));
    expect(summary(result)).toContain('apps: modified ConfigMap/map');
    expect(JSON.stringify(result)).not.toContain('given');
  });
});

describe('with a real API server', () => {
  let plane;
  beforeAll(async () => {
    plane = await startControlPlane();
    await plane.apply([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'flux-system' } },
      {
        ...configMap(
          'first',
          { A: 'first', B: 'first', LINES: 'a\nb\n', N: '7', EMPTY: '' },
          'flux-system',
        ),
        binaryData: { BINARY: btoa('unseen') },
      },
      secret('second', { B: 'second', C: 'line\r\n', LIST: '[x, y]', REF: '${A}' }, 'flux-system'),
      configMap('empty', undefined, 'flux-system'),
      configMap('dotted', { 'a.b': 'c' }, 'flux-system'),
      configMap('elsewhere', { A: 'elsewhere' }, 'default'),
    ]);
  }, 120_000);
  afterAll(() => plane?.stop());

  const CASES = {
    'later-wins': from(map('first'), vault('second')),
    reversed: from(vault('second'), map('first')),
    'inline-wins': {
      postBuild: { substituteFrom: [map('first')], substitute: { A: 'in\nline', B: '' } },
    },
    optional: from(map('elsewhere', true), map('first', true), vault('first', true)),
    'nothing-defined': from(map('empty'), vault('none', true)),
    required: from(map('first'), map('elsewhere')),
    'bad-name': from(map('dotted')),
  };
  const widget = {
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { name: 'w', namespace: 'default' },
    spec: Object.fromEntries(
      ['A', 'B', 'C', 'LINES', 'N', 'LIST', 'REF', 'BINARY', 'EMPTY:=d', 'B:-d', 'A^^']
        .map(name => `\${${name}}`)
        .concat('$${A} $A')
        .map((text, index) => [`f${index}`, text]),
    ),
  };

  it('gives what flux build does', async () => {
    const all = Object.entries(CASES).map(([name, spec]) => kustomization(name, './apps', spec));
    await plane.apply(all);
    const { render, git } = await fleet({
      'clusters/prod/all.yaml': yaml(...all),
      'apps/w.yaml': yaml(widget),
    });
    const live = JSON.parse(
      await plane.kubectl('get', 'configmaps,secrets', '-A', '-o=json'),
    ).items;
    const owners = await render('main', {
      ofOwner: async () => undefined,
      variableSource: async ({ kind, namespace, name }) =>
        live.find(
          ({ metadata, ...object }) =>
            object.kind === kind && metadata.namespace === namespace && metadata.name === name,
        ) ?? 'absent',
    });

    const env = { PATH: process.env.PATH, HOME: dirname(plane.adminKubeconfig) };
    const [ours, theirs] = [{}, {}];
    for (const name of Object.keys(CASES)) {
      const { status, objects } = owners[name];
      ours[name] = status === 'failed' ? 'fails' : objects.map(({ manifest }) => reveal(manifest));
      theirs[name] = await promisify(execFile)(
        'flux',
        [
          ...['build', 'kustomization', name, `--kubeconfig=${plane.adminKubeconfig}`],
          `--path=${join(git.path, 'apps')}`,
        ],
        { env },
      ).then(
        ({ stdout }) => parseAllDocuments(stdout).flatMap(document => document.toJS() ?? []),
        ({ stderr }) => (/var substitution failed/.test(stderr) ? 'fails' : stderr),
      );
    }
    expect(ours).toEqual(theirs);
    expect(Object.keys(CASES).filter(name => theirs[name] === 'fails')).toEqual([
      'required',
      'bad-name',
    ]);
  }, 120_000);
});
