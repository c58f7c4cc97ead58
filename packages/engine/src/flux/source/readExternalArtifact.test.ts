import { TestRepository } from '@plumbline/sandbox';
import { execFileSync } from 'node:child_process';
import {
  apps,
  codes,
  configMap,
  fleet,
  gitSource,
  names,
  shown,
  summary,
  yaml,
} from '../../__testUtils__/fleet';

const maps = (...paths) =>
  Object.fromEntries(paths.map(path => [path, yaml(configMap(path.replace(/.*\/|\..*/g, '')))]));
const generator = (spec, name = 'generator') => ({
  apiVersion: 'source.extensions.fluxcd.io/v1beta1',
  kind: 'ArtifactGenerator',
  metadata: { name, namespace: 'flux-system' },
  spec: { sources: [{ alias: 'repo', kind: 'GitRepository', name: 'flux-system' }], ...spec },
});
const bundle = (...copy) => generator({ artifacts: [{ name: 'bundle', copy }] });
const reading = (name, ...others) =>
  apps({ sourceRef: { kind: 'ExternalArtifact', name }, path: './' }, ...others);
const generated = async (copy, files) =>
  (await (await fleet({ ...reading('bundle', bundle(...copy)), ...files })).render()).apps;

function archiveOf(files) {
  const folder = new TestRepository(files);
  const archive = execFileSync('git', ['archive', '--format=tgz', 'main'], { cwd: folder.path });
  folder.remove();
  return archive;
}

describe('an ArtifactGenerator', () => {
  it('maps what was read back to the repository', async () => {
    const owner = await generated(
      [
        { from: '@repo/shop/prod/**', to: '@artifact/' },
        { from: '@repo/shop/base', to: '@artifact/' },
      ],
      {
        'shop/prod/kustomization.yaml': 'resources: [base/a.yaml]',
        ...maps('shop/base/a.yaml', 'shop/base/unused.yaml'),
      },
    );
    expect(owner.files).toEqual(['shop/base/a.yaml', 'shop/prod/kustomization.yaml']);
    expect(owner.objects[0].declaredAt).toEqual({ file: 'shop/base/a.yaml', line: 1 });
  });

  it('honours excludes, and lets a later copy overwrite', async () => {
    const owner = await generated(
      [
        { from: '@repo/base/**', to: '@artifact/', exclude: ['*-test.yaml', 'deep/skip/**'] },
        { from: '@repo/prod/c.yaml', to: '@artifact/a.yaml' },
      ],
      maps(
        'base/a.yaml',
        'base/deep/b.yaml',
        'base/deep/b-test.yaml',
        'base/deep/skip/d.yaml',
        'prod/c.yaml',
      ),
    );
    expect(names(owner).sort()).toEqual(['b', 'c']);
  });

  it.each([
    { from: '@repo/none/*.yaml', to: '@artifact/' },
    { from: '@other/base/**', to: '@artifact/' },
    { from: '@repo/base', to: '@artifact/', strategy: 'Extract' },
    { from: '@repo/list.txt', to: '@artifact/a.yaml', strategy: 'Merge' },
    { from: '@repo/base', to: '@artifact/a.yaml/' },
  ])('is invalid with the copy %j', async copy => {
    const files = { ...maps('base/a.yaml'), 'list.txt': '- a' };
    const owner = await generated([{ from: '@repo/base/**', to: '@artifact/' }, copy], files);
    expect(owner.problems).toMatchObject([
      { code: 'invalid-source', file: 'clusters/prod/apps.yaml' },
    ]);
  });

  describe('that merges', () => {
    const copies = [
      { from: '@repo/base/**', to: '@artifact/' },
      { from: '@repo/prod/**', to: '@artifact/', strategy: 'Merge' },
    ];

    it('merges maps, but overwrites lists and the files inside a folder', async () => {
      const list = finalizers => ({ metadata: { name: 'a', finalizers } });
      const owner = await generated(copies, {
        'base/a.yaml': yaml({ ...configMap('a', { one: '1', two: '2' }), ...list(['x']) }),
        'prod/a.yaml': yaml({ data: { two: 'II' } }, list(['z'])).replaceAll('\n', '\r\n'),
        'base/deep/b.yaml': yaml(configMap('b', { one: '1' })),
        'prod/deep/b.yaml': yaml(configMap('b', { two: '2' })),
      });
      expect(shown(owner, 'a')).toMatchObject({ data: { one: '1', two: 'II' }, ...list(['z']) });
      expect(shown(owner, 'b').data).toEqual({ two: '2' });
      expect(owner.files).toEqual(['base/a.yaml', 'prod/a.yaml', 'prod/deep/b.yaml']);
      const places = owner.objects.map(object => [object.ref.name, owner.originOf(object)?.file]);
      expect(Object.fromEntries(places)).toEqual({ a: undefined, b: 'prod/deep/b.yaml' });
    });

    it('does not guess the hash of a merged file', async () => {
      const owner = await generated(copies, {
        'base/kustomization.yaml': 'configMapGenerator: [{name: a, files: [values.yaml]}]',
        'base/values.yaml': 'a: 1',
        'prod/values.yaml': 'b: 1',
      });
      expect(codes(owner)).toEqual(['unsupported']);
    });
  });

  it('extracts archives at any depth, and reads nothing else that matches', async () => {
    const owner = await generated(
      [{ from: '@repo/dist/**/*', to: '@artifact/out', strategy: 'Extract' }],
      {
        'dist/v1/deep/app.tgz': archiveOf(maps('manifests/a.yaml')),
        ...maps('dist/loose.yaml'),
      },
    );
    expect([names(owner), owner.files]).toEqual([['a'], ['dist/v1/deep/app.tgz']]);
    expect(owner.objects[0].declaredAt).toBeUndefined();
  });

  it('refuses a path that is longer than its limit', async () => {
    const copy = { from: '@repo/a.yaml', to: `@artifact/${'deep/'.repeat(20_000)}` };
    expect(codes(await generated([copy], maps('a.yaml')))).toEqual(['limit-exceeded']);
  });

  it('links each file to the revision that it is copied from', async () => {
    const spec = {
      sources: ['flux-system', 'old'].map(name => ({ alias: name, kind: 'GitRepository', name })),
      artifacts: [
        {
          name: 'bundle',
          copy: ['flux-system', 'old'].map(name => ({
            from: `@${name}/base`,
            to: `@artifact/${name}`,
          })),
        },
      ],
    };
    const { git, render } = await fleet({
      ...reading('bundle', generator(spec), gitSource('old', { ref: { tag: 'v1' } })),
      'base/a.yaml': yaml(configMap('old')),
    });
    git.git('tag', 'v1');
    git.commit({ 'base/a.yaml': yaml(configMap('new')) });
    const { apps: owner } = await render();
    expect(
      owner.objects.map(it => [it.ref.name, owner.originOf(it, ['metadata', 'name'])]),
    ).toMatchObject([
      ['new', { file: 'base/a.yaml', revision: git.git('rev-parse', 'main') }],
      ['old', { file: 'base/a.yaml', revision: git.git('rev-parse', 'v1') }],
    ]);
  });

  describe('with a pathPattern', () => {
    const patterned = (pathPattern, name = '{app}-{env}') =>
      generator({
        pathPattern,
        artifacts: [{ name, copy: [{ from: '@repo/apps/{app}/{env}/**', to: '@artifact/' }] }],
      });
    const files = maps('apps/Shop/prod/a.yaml', 'apps/Shop/test/b.yaml', 'apps/cart/prod/c.yaml');

    it('makes an artifact for each folder, with its name in lower case', async () => {
      const broken = generator({ artifacts: [{ name: 'other' }] }, 'broken');
      const { diff } = await fleet({
        ...reading('shop-prod', broken, patterned('@repo/apps/{app}/{env}')),
        ...files,
      });
      const result = await diff(maps('apps/Shop/prod/new.yaml', 'apps/Shop/test/other.yaml'));
      expect([summary(result), codes(result)]).toEqual([['apps: added ConfigMap/new'], []]);
    });

    it.each([
      ['external-source', 'shop-none', patterned('@repo/apps/{app}/{env}')],
      ['invalid-source', 'shop', patterned('@repo/apps/{app}/{env}', '{app}')],
      ['invalid-source', 'shop-prod', patterned('@repo/apps/{app}')],
      ['invalid-source', 'shop-prod', patterned('@repo/apps/{app}/{env')],
    ])('is %s for %s (%#)', async (code, name, object) => {
      const { render } = await fleet({ ...reading(name, object), ...files });
      expect(codes((await render()).apps)).toEqual([code]);
    });
  });
});
