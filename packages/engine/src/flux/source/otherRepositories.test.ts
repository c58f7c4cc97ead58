import { diffRevisions, Renderer } from '../..';
import {
  apps,
  codes,
  configMap,
  fleet,
  gitSource,
  kustomization,
  names,
  PROD,
  secret,
  summary,
  yaml,
} from '../../__testUtils__/fleet';
import { useForge } from '../../__testUtils__/forge';
import { remotesOf } from '../../fetch/__testUtils__/remotes';

const forge = useForge();
const fetching = () => remotesOf([{ host: forge.host }]);
const from = name => ({ sourceRef: { kind: 'GitRepository', name } });
const one = (name, v = '1') => yaml(configMap(name, { v }));

async function render(files, applied) {
  const { renderer, repository } = await fleet(files);
  const snapshot = await repository.snapshot('main');
  const { owners } = await renderer
    .fetchingWith(fetching().fetcher)
    .render(PROD, snapshot, applied);
  return owners.at(-1);
}

describe('a source in another repository', () => {
  it('is read there, and its files are not taken for those of the root', async () => {
    const app = forge.repository({ 'apps/a.yaml': one('theirs') });
    const owner = await render({
      ...apps(from('app'), gitSource('app', { url: app.url })),
      'apps/a.yaml': one('ours'),
    });
    const place = { repository: app.url, revision: app.git('rev-parse', 'main') };
    expect(names(owner)).toEqual(['theirs']);
    expect(owner).toMatchObject({
      ...place,
      files: [],
      reads: [{ ...place, branch: 'main', files: ['apps/a.yaml'] }],
    });
    expect(owner.objects[0].declaredAt).toEqual({
      repository: app.url,
      file: 'apps/a.yaml',
      line: 1,
    });
    expect(owner.originOf(owner.objects[0], ['data', 'v'])).toEqual({
      ...place,
      file: 'apps/a.yaml',
      line: 7,
    });
  });

  it('has its problems point into it', async () => {
    const app = forge.repository({ 'apps/a.yaml': '# a\nkind: [' });
    const { problems } = await render(apps(from('app'), gitSource('app', { url: app.url })));
    expect(problems).toMatchObject([{ repository: app.url, file: 'apps/a.yaml' }]);
  });

  it('is external, and still named, when it cannot be fetched', async () => {
    const url = `http://${forge.host}/acme/none`;
    expect(await render(apps(from('app'), gitSource('app', { url })))).toMatchObject({
      status: 'external',
      reads: [{ repository: url, branch: 'main' }],
      problems: [
        { code: 'fetch-failed', message: expect.stringContaining('GitRepository flux-system/app') },
      ],
    });
  });

  it.each([
    ['secret', [secret('vars', { NAME: 'hunter2' }, 'flux-system')]],
    ['unknown', []],
  ])('is neither fetched nor shown when a %s variable feeds its URL', async (_, holders) => {
    const postBuild = { substituteFrom: [{ kind: 'Secret', name: 'vars' }] };
    forge.requests.length = 0;
    const owner = await render({
      ...apps({ postBuild }, ...holders),
      'apps/app.yaml': yaml(
        gitSource('app', { url: `http://${forge.host}/acme/\${NAME}` }),
        kustomization('app', '.', from('app')),
      ),
    });
    expect([owner.status, owner.reads, forge.requests]).toEqual(['external', [], []]);
    expect(JSON.stringify(owner.problems)).not.toContain('hunter2');
  });

  it('shows what a move of its tag changes', async () => {
    const app = forge.repository({ 'apps/a.yaml': one('a') });
    app.git('tag', 'v1');
    const revision = app.commit({ 'apps/a.yaml': one('a', '2') });
    app.git('tag', 'v2');
    const at = tag => apps(from('app'), gitSource('app', { url: app.url, ref: { tag } }));
    const { git, renderer } = await fleet(at('v1'));
    const { changes, problems } = await diffRevisions({
      renderer: renderer.fetchingWith(fetching().fetcher),
      entries: [PROD],
      base: 'main',
      head: git.commitOn('change', at('v2')),
    });
    expect(problems).toEqual([]);
    expect(changes.at(-1).fields).toMatchObject([
      { path: 'data.v', after: '2', origin: { repository: app.url, revision } },
    ]);
  });

  it('has its submodules only when it asks for them', async () => {
    const shared = forge.repository({ 'b.yaml': one('b') });
    const app = forge.repository({
      'apps/a.yaml': one('a'),
      '.gitmodules': `[submodule "x.y"]\npath = apps/shared\nurl = ../${shared.url.split('/').at(-1)}\n`,
    });
    app.git(
      'update-index',
      '--add',
      '--cacheinfo',
      `160000,${shared.git('rev-parse', 'main')},apps/shared`,
    );
    app.git('commit', '--message=Add');
    shared.commit({ 'c.yaml': one('later') });
    const owner = recurseSubmodules =>
      render(apps(from('app'), gitSource('app', { url: app.url, recurseSubmodules })));
    expect([names(await owner(true)), names(await owner(false))]).toEqual([['a', 'b'], ['a']]);
  });
});

describe('an include', () => {
  let app;
  let lib;
  let files;
  beforeAll(() => {
    lib = forge.repository({
      'k8s/c.yaml': one('c'),
      'k8s/own.yaml': one('own'),
      'x.yaml': one('x'),
    });
    app = forge.repository({ 'b.yaml': one('b'), 'ours.yaml': one('ours') });
    files = {
      ...apps(
        from('all'),
        gitSource('all', { include: [{ repository: { name: 'app' }, toPath: 'apps/app' }] }),
        gitSource('app', {
          url: app.url,
          include: [{ repository: { name: 'lib' }, fromPath: 'k8s' }],
        }),
        gitSource('lib', { url: lib.url, ignore: 'own.yaml' }),
      ),
      'apps/a.yaml': one('a'),
      '.sourceignore': 'ours.yaml',
    };
  });

  it('nests, and passes the ignore rules of each repository on its way', async () => {
    const owner = await render(files);
    expect(names(owner)).toEqual(['a', 'b', 'c']);
    expect(owner.reads.map(read => read.files)).toEqual([
      ['.sourceignore', 'apps/a.yaml'],
      ['b.yaml'],
      ['k8s/c.yaml'],
    ]);
    expect(owner.originOf(owner.objects[2])).toMatchObject({
      repository: lib.url,
      file: 'k8s/c.yaml',
    });
  });

  it('is read where the cluster has it, for what was applied, or not at all', async () => {
    const commits = { app: app.git('rev-parse', 'main'), lib: lib.git('rev-parse', 'main') };
    lib.commit({ 'k8s/d.yaml': one('d') });
    const manifest = kustomization('apps', './apps', from('all'));
    const applied = known => ({
      ofOwner: async ({ name }) => (name === 'apps' ? { manifest, commit: 'main' } : undefined),
      revisionOf: async ({ name }) => known[name],
    });
    expect(names(await render(files, applied(commits)))).toEqual(['a', 'b', 'c']);
    expect(codes(await render(files, applied({ app: commits.app })))).toEqual(['unknown-revision']);
  });
});

describe("a pull request in an app's own repository", () => {
  let app;
  let head;
  let renderer;
  beforeAll(async () => {
    app = forge.repository({
      'apps/a.yaml': one('a'),
      'apps/kustomization.yaml': 'resources: [a.yaml]',
    });
    app.git('tag', 'v1');
    app.git('branch', 'next');
    head = app.commitOn('change', { 'apps/a.yaml': one('a', '2') });
    const { fetcher, remotes } = fetching();
    renderer = new Renderer(await remotes.repository(app.url)).fetchingWith(fetcher);
  });
  const clusterOf = (name, files, more) => {
    const root = { repository: forge.repository(files).url, branch: 'main', revision: 'main' };
    return { ...PROD, name, root, ...more };
  };
  const direct = ref => apps(from('app'), gitSource('app', { url: `${app.url}.git`, ref }));
  const diff = (entries, branch = 'main') =>
    diffRevisions({ renderer, entries, base: branch, branch, head });

  it('shows in each cluster that reads it, in whatever way', async () => {
    const url = 'oci://registry.example.com/acme/app';
    const result = await diff([
      clusterOf('direct', direct({ branch: 'main' })),
      clusterOf(
        'included',
        apps(
          from('all'),
          gitSource('all', {
            url: forge.repository({ 'README.md': '' }).url,
            include: [{ repository: { name: 'app' }, fromPath: 'apps', toPath: 'apps' }],
          }),
          gitSource('app', { url: app.url }),
        ),
      ),
      clusterOf('base', {
        ...apps(),
        'apps/kustomization.yaml': `resources: ['${app.url}//apps']`,
      }),
      clusterOf(
        'mapped',
        apps(
          { sourceRef: { kind: 'OCIRepository', name: 'app' }, path: '.' },
          { ...gitSource('app', { url }), kind: 'OCIRepository' },
        ),
        { artifacts: [{ url, repository: app.url, path: 'apps' }] },
      ),
    ]);
    const origin = { repository: app.url, revision: head, file: 'apps/a.yaml', line: 7 };
    expect(result.problems).toEqual([]);
    expect(result.changes.map(({ owner, fields }) => [owner.cluster, fields[0].origin])).toEqual(
      ['direct', 'included', 'base', 'mapped'].map(cluster => [cluster, origin]),
    );
  });

  it('says so when the cluster reads a tag, or follows another branch', async () => {
    const pinned = await diff([clusterOf('pinned', direct({ tag: 'v1' }))]);
    const unread = await diff(
      [clusterOf('unread', { ...apps(), 'apps/a.yaml': one('a') })],
      'next',
    );
    expect([pinned, unread]).toMatchObject([
      {
        changes: [],
        problems: [{ code: 'read-elsewhere', owner: { name: 'apps' }, file: 'apps/a.yaml' }],
      },
      {
        changes: [],
        problems: [{ code: 'read-elsewhere', message: expect.stringContaining('follows next') }],
      },
    ]);
  });

  it('is not spoilt in one cluster by the root of another', async () => {
    const root = { repository: `http://${forge.host}/acme/none`, branch: 'main', revision: 'main' };
    const result = await diff([{ ...PROD, root }, clusterOf('direct', direct({ branch: 'main' }))]);
    expect([result.complete, codes(result), summary(result)]).toEqual([
      false,
      ['fetch-failed'],
      ['apps: modified ConfigMap/a'],
    ]);
  });
});
