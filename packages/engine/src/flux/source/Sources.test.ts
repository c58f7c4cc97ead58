import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  apps,
  codes,
  configMap,
  fleet,
  gitSource,
  names,
  render,
  summary,
  yaml,
} from '../../__testUtils__/fleet';

const from = (name, kind = 'GitRepository') => ({ sourceRef: { kind, name } });
const maps = (...paths) =>
  Object.fromEntries(paths.map(path => [path, yaml(configMap(path.replace(/.*\/|\..*/g, '')))]));

describe('a GitRepository', () => {
  it('follows the branch when it names this repository in another spelling', async () => {
    const { diff } = await fleet({
      ...apps(from('own'), gitSource('own', { url: 'git@git.example.com:Acme/fleet' })),
      ...maps('apps/a.yaml'),
    });
    expect(summary(await diff(maps('apps/b.yaml')))).toEqual(['apps: added ConfigMap/b']);
  });

  it.each([{ tag: 'v1' }, { branch: 'stable' }, { name: 'refs/tags/v1' }])(
    'does not follow it when pinned to %j',
    async ref => {
      const { git, diff } = await fleet({
        ...apps(from('pinned'), gitSource('pinned', { ref })),
        ...maps('apps/a.yaml'),
      });
      git.git('tag', 'v1');
      git.git('branch', 'stable');
      expect(await diff(maps('apps/b.yaml'))).toMatchObject({ changes: [], problems: [] });
    },
  );

  it('takes no branch for another that starts alike, up to a line separator', async () => {
    const branch = 'main\u2028old';
    const { git, diff } = await fleet({
      ...apps(from('pinned')),
      'clusters/prod/source.yaml': JSON.stringify(gitSource('pinned', { ref: { branch } })).replace(
        '\u2028',
        '\\u2028',
      ),
      ...maps('apps/a.yaml'),
    });
    git.git('branch', branch);
    expect(await diff(maps('apps/b.yaml'))).toMatchObject({ changes: [], problems: [] });
  });

  it('takes no tag for the branch that it is named after', async () => {
    const { git, render: renderAt } = await fleet({
      ...apps(from('pinned'), gitSource('pinned', { ref: { branch: 'stable' } })),
      ...maps('apps/a.yaml'),
    });
    git.git('branch', 'stable');
    git.git('tag', 'refs/remotes/origin/stable', git.commitOn('side', maps('apps/b.yaml')));
    expect(names((await renderAt()).apps)).toEqual(['a']);
  });

  it('finds no commit for a missing tag that is named as git describe would', async () => {
    const { git, render: renderAt } = await fleet(maps('apps/a.yaml'));
    const tag = `v1-1-g${git.git('rev-parse', '--short', 'main')}`;
    git.commitOn('pinned', apps(from('pinned'), gitSource('pinned', { ref: { tag } })));
    expect(codes((await renderAt('pinned')).apps)).toEqual(['revision-missing']);
  });

  it.each([
    ['external', 'fetch-not-allowed', { url: 'https://git.example.com/acme/other' }],
    ['failed', 'revision-missing', { ref: { tag: 'v9' } }],
    ['failed', 'revision-missing', { ref: { tag: 'main~0' } }],
    ['failed', 'revision-missing', { ref: { semver: '1.x' } }],
    ['failed', 'invalid-spec', { ref: { semver: 'newest' } }],
    ['failed', 'unsupported', { ref: { name: 'main' } }],
    ['failed', 'invalid-spec', { ref: { commit: 'abc1234' } }],
    ['external', 'external-source', { ref: { name: 'refs/pull/1/head' } }],
    ['failed', 'invalid-source', { sparseCheckout: ['apps', 'none'] }],
    ['failed', 'cycle', { include: [{ repository: { name: 'source' } }] }],
    [
      'failed',
      'invalid-source',
      { include: [{ repository: { name: 'flux-system' }, toPath: 'apps' }] },
    ],
    [
      'failed',
      'invalid-source',
      { include: [{ repository: { name: 'flux-system' }, fromPath: 'no' }] },
    ],
    ['external', 'external-source', { include: [{ repository: { name: 'other' } }] }],
  ])('leaves its owner %s, with %s, for %j', async (status, code, spec) => {
    const owners = await render({
      ...apps(from('source'), gitSource('source', spec)),
      ...maps('apps/a.yaml'),
    });
    expect([owners.apps.status, ...codes(owners.apps)]).toEqual([status, code]);
  });

  it('takes the highest tag in a range and, of equal ones, that of the newest commit', async () => {
    const { git, render: renderAt } = await fleet({
      ...apps(from('source'), gitSource('source', { ref: { semver: '1.x', tag: 'v1.9.0' } })),
      ...maps('apps/a.yaml'),
    });
    const tags = { 'v1.9.0': 2031, 'v1.10.0+a': 2022, 'v1.10.0+b': 2024, 'v1.10.0+c': 2023 };
    const others = { 'v1.11': 2030, 'v1.12.0-rc.1': 2030, 'v2.0.0': 2030 };
    for (const [tag, year] of Object.entries({ ...tags, ...others })) {
      const commit = execFileSync('git', ['hash-object', '-t', 'commit', '-w', '--stdin'], {
        cwd: git.path,
        encoding: 'utf8',
        input:
          git.git('cat-file', 'commit', 'main').replace(/> \d+/g, `> ${Date.UTC(year) / 1000}`) +
          tag,
      });
      git.git('tag', ...(tag.endsWith('b') ? ['--message=Annotated'] : []), tag, commit.trim());
    }
    expect((await renderAt()).apps.revision).toBe(git.git('rev-parse', 'v1.10.0+b^{}'));
  });

  it("says why, when the root's own source includes what is out of reach", async () => {
    const root = gitSource('flux-system', { include: [{ repository: { name: 'other' } }] });
    const other = gitSource('other', { url: 'https://git.example.com/acme/other' });
    const owners = await render({ ...apps({}, root, other), ...maps('apps/a.yaml') });
    expect(codes(owners['flux-system'])).toEqual(['fetch-not-allowed']);
  });

  it('leaves out .sops.yaml, until any pattern of the user switches the defaults off', async () => {
    const files = { ...apps(), ...maps('apps/a.yaml'), 'apps/.sops.yaml': 'creation_rules: []' };
    expect((await render(files)).apps.status).toBe('rendered');
    expect((await render({ ...files, 'docs/.sourceignore': '*.md' })).apps.status).toBe('failed');
  });

  it('keeps a file below an ignored folder, which Git would not', async () => {
    const owners = await render({
      ...apps(),
      ...maps('apps/keep/a.yaml', 'apps/drop/b.yaml'),
      '.sourceignore': '/*\r\n!/clusters\r\n!/apps/keep\r\n',
    });
    expect(names(owners.apps)).toEqual(['a']);
    expect(owners.apps.files).toEqual(['.sourceignore', 'apps/keep/a.yaml']);
  });

  it("applies the root source's spec.ignore, though the root itself renders it", async () => {
    const owners = await render({
      ...apps({}, gitSource('flux-system', { ignore: 'b.yaml' })),
      ...maps('apps/a.yaml', 'apps/b.yaml'),
    });
    expect(names(owners.apps)).toEqual(['a']);
  });

  it('leaves symlinks out, and says so when a build misses one', async () => {
    const { git, render: renderAt } = await fleet({
      ...apps(),
      ...maps('base/a.yaml'),
      'apps/kustomization.yaml': 'resources: [link.yaml]',
    });
    symlinkSync('../base/a.yaml', join(git.path, 'apps/link.yaml'));
    git.commit({});
    expect((await renderAt()).apps.problems[0].message).toContain(
      'apps/link.yaml is in Git, but Flux leaves it out',
    );
  });
});
