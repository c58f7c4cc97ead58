import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestRepository } from '@plumbline/sandbox';
import { diffRevisions } from '../..';
import {
  apps,
  codes,
  configMap,
  fleet,
  kustomization,
  names,
  PROD,
  summary,
  yaml,
} from '../../__testUtils__/fleet';
import { useForge } from '../../__testUtils__/forge';
import { remotesOf } from '../../fetch/__testUtils__/remotes';

const forge = useForge();
const one = (name, v = '1') => yaml(configMap(name, { v }));
const url = () => `oci://${forge.host}/acme/app`;
const sourceRef = { kind: 'OCIRepository', name: 'app' };
const source = spec => ({
  apiVersion: 'source.toolkit.fluxcd.io/v1',
  kind: 'OCIRepository',
  metadata: { name: 'app', namespace: 'flux-system' },
  spec: { url: url(), insecure: true, ref: { tag: 'v1' }, ...spec },
});
const reading = spec => apps({ sourceRef, path: '.' }, source(spec));

/** Serves what `flux build artifact` packs, and gives the manifest's digest. */
function push(tag, files) {
  const folder = new TestRepository(files);
  const output = join(folder.path, '.git/artifact.tgz');
  execFileSync('flux', ['build', 'artifact', '--path', folder.path, '--output', output], {
    stdio: 'pipe',
  });
  const layer = readFileSync(output);
  folder.remove();
  const serve = (kind, content) => {
    const digest = `sha256:${hash('sha256', content)}`;
    forge.file(`/v2/acme/app/${kind}/${digest}`, content);
    return digest;
  };
  const manifest = JSON.stringify({
    layers: [{ mediaType: 'application/gzip', digest: serve('blobs', layer) }],
  });
  forge.file(`/v2/acme/app/manifests/${tag}`, manifest);
  return serve('manifests', manifest);
}

async function open(files, entry = PROD) {
  const { git, renderer: offline, repository } = await fleet(files);
  const renderer = offline.fetchingWith(remotesOf([{ host: forge.host }]).fetcher);
  return {
    git,
    render: async applied =>
      (await renderer.render(entry, await repository.snapshot('main'), applied)).owners.at(-1),
    diff: edits =>
      diffRevisions({
        renderer,
        entries: [entry],
        base: 'main',
        head: git.commitOn('change', edits),
      }),
  };
}

const digests = {};
beforeAll(() => {
  digests.v1 = push('v1', { 'a.yaml': one('a'), 'b.yaml': one('b') });
  digests.v2 = push('v2', { 'a.yaml': one('a', '2'), 'b.yaml': one('b') });
  push('broken', { 'a.yaml': 'kind: [' });
});

describe('an OCIRepository', () => {
  it('is pulled, and its files have no place in Git', async () => {
    const owner = await (
      await open({ ...reading({ ignore: 'b.yaml' }), 'a.yaml': one('ours') })
    ).render();
    expect(names(owner)).toEqual(['a']);
    expect(owner).toMatchObject({ digest: digests.v1, revision: undefined, files: [], reads: [] });
    expect([owner.objects[0].declaredAt, owner.originOf(owner.objects[0], ['data', 'v'])]).toEqual([
      undefined,
      undefined,
    ]);
  });

  it('keeps all of a layer that is copied', async () => {
    const { render } = await open(
      reading({ ignore: 'b.yaml', layerSelector: { operation: 'copy' } }),
    );
    expect(names(await render())).toEqual(['a', 'b']);
  });

  it('names a faulty file in the message, and points to the owner', async () => {
    const { problems } = await (await open(reading({ ref: { tag: 'broken' } }))).render();
    expect(problems).toMatchObject([
      { file: 'clusters/prod/apps.yaml', message: expect.stringContaining(`In ${url()}//a.yaml:`) },
    ]);
  });

  it('shows what a new tag changes', async () => {
    const result = await (await open(reading())).diff(reading({ ref: { tag: 'v2' } }));
    expect(summary(result)).toEqual([
      'flux-system: modified OCIRepository/app',
      'apps: modified ConfigMap/a',
    ]);
  });

  it('is read at the digest that was applied, and never at its tag instead', async () => {
    const { render } = await open(reading());
    const manifest = kustomization('apps', '.', { sourceRef });
    const at = version =>
      render({
        ofOwner: async ({ name }) => (name === 'apps' ? { manifest, ...version } : undefined),
      });
    expect((await at({ digest: digests.v2 })).digest).toBe(digests.v2);
    expect(codes(await at({ commit: 'a'.repeat(40) }))).toEqual(['unknown-revision']);
  });

  it('asks to be mapped when a file that it has a copy of is edited', async () => {
    const { diff } = await open({ ...reading(), 'deploy/a.yaml': one('a'), 'README.md': 'Hello' });
    expect(codes(await diff({ 'README.md': 'Bye' }))).toEqual([]);
    expect((await diff({ 'deploy/a.yaml': one('a', '3') })).problems).toMatchObject([
      { code: 'read-elsewhere', file: 'deploy/a.yaml' },
    ]);
  });

  it('leaves a Bucket external', async () => {
    const { render } = await open(apps({ sourceRef: { kind: 'Bucket', name: 'app' } }));
    expect(await render()).toMatchObject({
      status: 'external',
      problems: [{ code: 'external-source' }],
    });
  });
});

describe('an artifact that is mapped to a folder', () => {
  const mapped = (path, entry = PROD) => ({ ...entry, artifacts: [{ url: url(), path }] });

  it('changes with that folder, and is not pulled', async () => {
    const { diff } = await open({ ...reading(), 'deploy/a.yaml': one('a') }, mapped('./deploy/'));
    forge.requests.length = 0;
    const { changes, problems } = await diff({ 'deploy/a.yaml': one('a', '3') });
    expect([problems, forge.requests]).toEqual([[], []]);
    expect(changes).toMatchObject([
      { fields: [{ after: '3', origin: { file: 'deploy/a.yaml', line: 7 } }] },
    ]);
  });

  it('does not pass off a new tag as one without effect', async () => {
    const { diff } = await open({ ...reading(), 'deploy/a.yaml': one('a') }, mapped('deploy'));
    expect(codes(await diff(reading({ ref: { tag: 'v2' } })))).toEqual(['not-compared']);
  });

  it('fails when there is no such folder', async () => {
    expect(codes(await (await open(reading(), mapped('none'))).render())).toEqual([
      'path-not-found',
    ]);
  });

  it('may be the source of the root', async () => {
    const owners = [
      kustomization('flux-system', 'prod', { sourceRef }),
      kustomization('apps', 'apps', { sourceRef }),
    ];
    const files = {
      'fleet/prod/sync.yaml': yaml(source(), ...owners),
      'fleet/apps/a.yaml': one('a'),
    };
    const { diff } = await open(files, mapped('fleet', { name: 'prod', path: 'fleet/prod' }));
    const result = await diff({ 'fleet/apps/b.yaml': one('b') });
    expect([summary(result), result.problems]).toEqual([['apps: added ConfigMap/b'], []]);
  });
});
