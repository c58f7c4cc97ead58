import { buildFiles, memoryTree, object } from './__testUtils__/memoryTree';
import { build, BuildCache } from '.';

const CONFIG = object('ConfigMap', 'settings');
const names = ({ objects }) => objects.map(({ manifest }) => manifest.metadata.name);

describe('paths', () => {
  it('follows symlinks within the tree, and asks for no path through one', () => {
    const tree = memoryTree({
      'kustomization.yaml': 'resources: [apps/link]',
      'apps/link': { link: '../real/base' },
      'real/base/kustomization.yaml': 'resources: [../a.yaml]',
      'real/a.yaml': CONFIG,
    });
    expect(names(build({ tree, directory: '' }))).toEqual(['settings']);
    expect(tree.asked.filter(path => path.startsWith('apps/link/'))).toEqual([]);
  });

  it.each([
    ['a path above the root', '../a.yaml', 'outside-root'],
    ['an absolute path', '/a.yaml', 'outside-root'],
    ['a symlink above the root', 'up/a.yaml', 'outside-root'],
    ['an absolute symlink', 'absolute', 'outside-root'],
    ['a symlink to itself', 'loop', 'cycle'],
    ['a missing file', 'missing.yaml', 'path-not-found'],
    ['a remote file', 'https://user:token@host.invalid/a.yaml', 'unsupported'],
    ['a remote base', 'git@host.invalid:org/repo?token', 'unsupported'],
  ])('refuses %s at its line', (_, path, code) => {
    const { objects, problems } = buildFiles({
      'kustomization.yaml': `resources:\n- a.yaml\n- ${path}`,
      'a.yaml': CONFIG,
      up: { link: '..' },
      absolute: { link: '/a.yaml' },
      loop: { link: 'loop' },
    });
    expect(objects).toEqual([]);
    expect(problems).toEqual([
      {
        code,
        severity: 'error',
        file: 'kustomization.yaml',
        line: 3,
        message: expect.not.stringContaining('token'),
      },
    ]);
  });

  it('names the kustomizations of a cycle, by their display paths', () => {
    const files = {
      'kustomization.yaml': 'resources: [blue]',
      'blue/kustomization.yaml': 'resources: [../green]',
      'green/kustomization.yaml': 'resources: [../blue]',
    };
    const [problem] = buildFiles(files, { displayPath: path => `repo/${path}` }).problems;
    expect(problem).toMatchObject({ code: 'cycle', file: 'repo/green/kustomization.yaml' });
    expect(problem.message).toContain('repo/blue > repo/green > repo/blue');
    expect(problem.message).toContain(
      'through repo/kustomization.yaml:1 > repo/blue/kustomization.yaml:1',
    );
  });
});

describe('the cache', () => {
  it('spares the reads, still asks for every entry, and keeps each file its own name', () => {
    const files = { 'a/kustomization.yaml': 'resources: [x.yaml]', 'a/x.yaml': CONFIG };
    const copy = { 'b/kustomization.yaml': 'resources: [x.yaml]', 'b/x.yaml': CONFIG };
    const [cache, tree] = [new BuildCache(), memoryTree(copy)];
    buildFiles(files, { directory: 'a', cache });
    buildFiles(files, { directory: 'a', cache });
    const { objects } = build({ tree, directory: 'b', cache });
    expect(tree.reads).toEqual([]);
    expect(tree.asked).toEqual(
      expect.arrayContaining(['b/x.yaml', 'b/kustomization.yml', 'b/Kustomization']),
    );
    expect(objects[0].declaredAt).toEqual({ file: 'b/x.yaml', line: 1 });
  });

  it('forgets what was used longest ago', () => {
    const cache = new BuildCache();
    const parsed = [];
    const use = key => cache.remember(key, () => ({ size: 160_000, order: parsed.push(key) }));
    [...'abacab'].forEach(use);
    expect(parsed).toEqual([...'abcb']);
  });

  it('keeps a small file from its second use on', () => {
    const cache = new BuildCache();
    const parse = jest.fn(() => ({ size: 1 }));
    [...'aaaa'].forEach(key => cache.remember(key, parse));
    expect(parse).toHaveBeenCalledTimes(2);
  });

  it('uses the one below it, and adds nothing to that', () => {
    const below = new BuildCache();
    const above = new BuildCache({ below });
    const parsed = [];
    const use = (cache, key) =>
      cache.remember(key, () => ({ size: 2000, order: parsed.push(key) }));
    use(below, 'a');
    [...'abb'].forEach(key => use(above, key));
    use(below, 'b');
    expect(parsed).toEqual([...'abb']);
  });
});

describe('rewrite', () => {
  it('is given the known fields in their canonical spelling', () => {
    const rewrite = jest.fn(given => given);
    buildFiles(
      { 'kustomization.yaml': 'Resources: []\nbogus: 1\nimages: [{name: a, newtag: 1.10}]' },
      { rewrite },
    );
    expect(rewrite.mock.calls).toEqual([
      [{ resources: [], images: [{ name: 'a', newTag: '1.1' }] }],
    ]);
  });

  it.each([
    [{ 'kustomization.yaml': '# nothing' }, {}],
    [{}, undefined],
  ])('tells an empty file from none', (files, given) => {
    const rewrite = jest.fn(() => ({ resources: [] }));
    expect(buildFiles(files, { rewrite })).toEqual({ objects: [], values: 0, problems: [] });
    expect(rewrite.mock.calls).toEqual([[given]]);
  });

  it('may not leave the kustomization empty', () => {
    expect(buildFiles({}, { rewrite: () => ({}) }).problems[0].code).toBe('invalid-kustomization');
  });
});
