import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parseAllDocuments } from 'yaml';
import { conceal, Renderer, verifyClusters } from '../..';
import {
  apps,
  codes,
  configMap,
  fleet,
  names,
  PROD,
  REMOTE,
  summary,
  yaml,
} from '../../__testUtils__/fleet';
import { useForge } from '../../__testUtils__/forge';
import { remotesOf } from '../../fetch/__testUtils__/remotes';

const forge = useForge();
const one = (name, v = '1') => yaml(configMap(name, { v }));
const building = kustomization => ({ ...apps(), 'apps/kustomization.yaml': yaml(kustomization) });
const resources = (...list) => yaml({ resources: list });

let lib;
let fetcher;
beforeAll(() => {
  ({ fetcher } = remotesOf([{ host: forge.host }]));
  const inner = forge.repository({
    'kustomization.yaml': resources('i.yaml'),
    'i.yaml': one('inner'),
  });
  lib = forge.repository();
  lib.write({
    'base/kustomization.yaml': yaml({
      resources: ['a.yaml', 'link.yaml'],
      configMapGenerator: [{ name: 'g' }],
    }),
    'base/a.yaml': one('a'),
    'base/sub/b.yaml': one('b'),
    'overlay/kustomization.yaml': yaml({ resources: ['../base', inner.url], namePrefix: 'x-' }),
    'tint/kustomization.yaml':
      'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nnameSuffix: -blue',
    'reaches/kustomization.yaml': resources('../base/a.yaml'),
    'leaves/kustomization.yaml': resources('../../apps'),
    'loop/kustomization.yaml': resources(`${lib.url}//loop`),
    'kustomization.yaml': resources('base'),
    'up/kustomization.yaml': resources(`${lib.url}.git?ref=v1`),
    '.sourceignore': 'a.yaml',
  });
  symlinkSync('sub/b.yaml', join(lib.path, 'base/link.yaml'));
  lib.commit({});
  lib.git('tag', 'v1');
  lib.commit({ 'base/a.yaml': one('a', '2') });
  lib.git('branch', 'v1');
  forge.file('/files/v1/raw.yaml', one('raw'));
  forge.file('/files/v1/bare', one('bare'));
  forge.file('/files/v1/patch.yaml', one('raw', 'patched'));
  forge.file(`${new URL(lib.url).pathname}/base`, '<!DOCTYPE html>\n<title>A page</title>');
});

async function open(files) {
  const made = await fleet(files);
  const cluster = async (through = fetcher, renderer = made.renderer) =>
    renderer.fetchingWith(through).render(PROD, await made.repository.snapshot('main'));
  return { ...made, cluster, owner: async (...args) => (await cluster(...args)).owners[1] };
}

describe('a remote', () => {
  const file = name => `http://${forge.host}/files/v1/${name}`;
  const buildMetadata = ['originAnnotations'];

  it.each([
    [
      'a tag before a branch',
      true,
      () => ({ resources: [`${lib.url}//overlay?ref=v1`], buildMetadata }),
    ],
    [
      'a folder after .git',
      true,
      () => ({ resources: [`${lib.url}.git/base?version=refs/heads/v1`] }),
    ],
    [
      'a folder that has a page',
      true,
      () => ({ resources: [`${lib.url}/base`], components: [`${lib.url}/tint`] }),
    ],
    [
      'a commit',
      true,
      () => ({ resources: [`git::${lib.url}//base?ref=${lib.git('rev-parse', 'main~1')}`] }),
    ],
    [
      'the top of the repository that names it',
      true,
      () => ({ resources: [`${lib.url}//up?ref=v1`] }),
    ],
    [
      'files',
      true,
      () => ({
        resources: [file('raw.yaml'), file('bare')],
        patches: [{ path: file('patch.yaml') }],
        configMapGenerator: [{ name: 'copy', files: [file('bare')] }],
        buildMetadata,
      }),
    ],
    ['a file outside its folder', false, () => ({ resources: [`${lib.url}//reaches`] })],
    ['a base outside its repository', false, () => ({ resources: [`${lib.url}//leaves`] })],
    ['itself', false, () => ({ resources: [`${lib.url}//loop`] })],
    ['a ref that is not there', false, () => ({ resources: [`${lib.url}//base?ref=main~1`] })],
  ])('builds as kustomize does with %s', async (_, builds, kustomization) => {
    const { git, owner } = await open(building(kustomization()));
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull };
    const args = ['build', '--load-restrictor=LoadRestrictionsNone', join(git.path, 'apps')];
    const theirs = await promisify(execFile)('kustomize', args, { env }).then(
      ({ stdout }) => parseAllDocuments(stdout).map(document => document.toJS()),
      () => [],
    );
    const { status, objects } = await owner();
    const ours = objects.map(({ manifest }) => conceal(manifest));
    ours.forEach(({ metadata }) => delete metadata.labels);
    expect([status, ours]).toEqual([builds ? 'rendered' : 'failed', theirs]);
  });

  it('gives origins in its own repository, and none in a downloaded file', async () => {
    const owner = await (
      await open(building({ resources: [`${lib.url}//base`, file('raw.yaml')] }))
    ).owner();
    const originOf = name =>
      owner.originOf(
        owner.objects.find(({ ref }) => ref.name === name),
        ['data', 'v'],
      );
    const revision = lib.git('rev-parse', 'main');
    expect(originOf('a')).toEqual({ repository: lib.url, revision, file: 'base/a.yaml', line: 7 });
    expect([originOf('raw'), owner.files]).toEqual([undefined, ['apps/kustomization.yaml']]);
  });

  it('is built again when it moves or comes within reach, and only then', async () => {
    const moving = forge.repository({
      'kustomization.yaml': resources('a.yaml'),
      'a.yaml': one('a'),
    });
    const { owner, repository } = await open(building({ resources: [`${moving.url}.git`] }));
    const now = () => remotesOf([{ host: forge.host }]).fetcher;
    expect((await owner(remotesOf([]).fetcher)).status).toBe('external');
    const first = await owner(now());
    const revision = moving.commit({ 'README.md': 'Hello' });
    const second = await owner(now());
    expect(second.objects).toBe(first.objects);
    expect(second.originOf(second.objects[0]).revision).toBe(revision);
    moving.commit({ 'a.yaml': one('b') });
    expect([
      names(await owner(now())),
      names(await owner(now(), new Renderer(repository))),
    ]).toEqual([['b'], ['b']]);
  });

  it.each([
    'https://user:hunter2@git.example.com/acme/lib//base',
    'https://git.example.com/acme/a.yaml?token=hunter2',
    'git@git.example.com:acme/lib/base',
  ])('leaves its owner external while %s is not allowed', async address => {
    const { apps: owner } = await (await fleet(building({ resources: [address] }))).render();
    const allow = { host: 'git.example.com', paths: ['/acme/'] };
    expect(owner).toMatchObject({
      status: 'external',
      files: ['apps/kustomization.yaml'],
      problems: [{ code: 'fetch-not-allowed', allow, file: 'apps/kustomization.yaml', line: 2 }],
    });
    expect(JSON.stringify([owner.problems, owner.reads])).not.toContain('hunter2');
  });

  it('leaves a gap in a diff that edits the files beside it, while it is out of reach', async () => {
    const { diff } = await fleet({
      ...building({ resources: ['a.yaml', 'https://git.example.com/acme/lib//base'] }),
      'apps/a.yaml': one('a'),
    });
    expect((await diff({ 'README.md': '' })).complete).toBe(true);
    expect(codes(await diff({ 'apps/a.yaml': one('a', '2') }))).toContain('not-compared');
  });

  it('follows a pull request when it is in the same repository', async () => {
    const { diff } = await fleet({
      ...building({ resources: [`${REMOTE}/base?ref=main`] }),
      'base/kustomization.yaml': resources('a.yaml'),
      'base/a.yaml': one('a'),
    });
    expect(summary(await diff({ 'base/a.yaml': one('a', '2') }))).toEqual([
      'apps: modified ConfigMap/a',
    ]);
  });

  it('is not handed to the real tools by verify', async () => {
    const cluster = await (await open(building({ resources: [file('raw.yaml')] }))).cluster();
    forge.requests.length = 0;
    const result = await verifyClusters([cluster]);
    expect([result.compared, result.mismatches, codes(result), forge.requests]).toEqual([
      1,
      [],
      ['not-verified'],
      [],
    ]);
  });
});
