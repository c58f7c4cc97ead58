import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startChartRepository } from '../../charts/startChartRepository';
import { TestRepository } from '../../git/TestRepository';
import { Workspace } from '../../process/Workspace';
import { projectPath } from '../../projectPath';
import { signInAsGuest } from '../signInAsGuest';
import { findClusters } from './findClusters';
import { readOptions } from './readOptions';

const kustomization = (name, path) => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: ${name}, namespace: flux-system }
spec: { interval: 1h, prune: true, path: ${path}, sourceRef: { kind: GitRepository, name: flux-system } }
`;
const object = (apiVersion, kind, name) =>
  `{ apiVersion: ${apiVersion}, kind: ${kind}, metadata: { name: ${name}, namespace: shop } }`;
const release = (name, url) => `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: { name: ${name}, namespace: shop }
spec: { url: '${url}' }
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: ${name}, namespace: shop }
spec: { chart: { spec: { chart: search, sourceRef: { kind: HelmRepository, name: ${name} } } } }
`;

let repository;
beforeAll(() => {
  repository = new TestRepository({
    'clusters/prod/blog.yaml': kustomization('blog', './blog'),
    'clusters/prod/team.yaml': kustomization('team', './team'),
    'clusters/test/blog.yaml': kustomization('blog', './blog'),
    'blog/deployment.yaml': object('apps/v1', 'Deployment', 'blog'),
    'blog/service.yaml': object('v1', 'Service', 'blog'),
    'team/search.yaml': object('apps/v1', 'Deployment', 'search'),
    'team/mailer.yaml': object('apps/v1', 'Deployment', 'mailer'),
    kubeconfig: '',
  });
});
afterAll(() => repository.remove());

const clustersFor = async (args, from = repository.path) =>
  findClusters(readOptions(args.split(' '), from));

describe('the clusters', () => {
  it('are detected, from a relative path or an address', async () => {
    const address = pathToFileURL(repository.path).href;
    const found = {
      prod: { repository: address, branch: 'main', path: 'clusters/prod' },
      test: { repository: address, branch: 'main', path: 'clusters/test' },
    };

    expect(await clustersFor('--repo ..', join(repository.path, 'blog'))).toEqual(found);
    expect(await clustersFor(`--repo ${address}`)).toEqual(found);
  });

  it('are those of --entry, which starts from --repo, and one may have a connection', async () => {
    const args = '--repo clusters --entry live=prod --kubeconfig kubeconfig --context eu';

    expect(await clustersFor(args)).toEqual({
      live: expect.objectContaining({
        path: 'clusters/prod',
        connection: { kubeconfig: join(repository.path, 'kubeconfig'), context: 'eu' },
      }),
    });
  });

  it('are named after the repository where no folder tells', async () => {
    const names = Object.keys(await clustersFor('--repo . --entry clusters'));

    expect(names).toEqual([basename(repository.path)]);
  });

  it.each([
    ['--entry clusters/prod', 'Name your repository with --repo'],
    ['--repo . --kubconfig x', "Unknown option '--kubconfig'"],
    ['--repo absent', '--repo: there is no folder'],
    ['--repo ..', 'as a Git repository'],
    ['--repo file:///absent', 'Cannot fetch file:///absent'],
    ['--repo https://me:token@git.example.invalid/fleet', '--repo must hold no credentials'],
    ['--repo . --context eu', '--context needs --kubeconfig'],
    ['--repo . --kubeconfig absent', '--kubeconfig: there is no file'],
    ['--repo . --kubeconfig kubeconfig', 'which of these it is: clusters/prod, clusters/test'],
    ['--repo . --entry clusters/dev', 'has no folder clusters/dev'],
    ['--repo . --entry ../blog', 'has no folder ../blog'],
    ['--repo . --entry a.b=blog', '"a.b" must be up to 63 letters'],
    ['--repo . --entry a=blog --entry a=team', 'Two entries are named "a"'],
  ])('are refused for %s', async (args, message) => {
    await expect(clustersFor(args)).rejects.toThrow(message);
  });

  it('are refused in a clone that is empty, has no Flux, or is shallow', async () => {
    const other = new TestRepository();
    await expect(clustersFor('--repo .', other.path)).rejects.toThrow('a branch that has a commit');
    other.commit({ 'README.md': 'No Flux' });
    await expect(clustersFor('--repo .', other.path)).rejects.toThrow('with --entry PATH');
    other.git('clone', '--depth=1', pathToFileURL(repository.path).href, 'shallow');
    await expect(clustersFor('--repo shallow', other.path)).rejects.toThrow('--unshallow');
    await other.remove();
  });
});

it("shows each app with its own objects, and none of the example's entities", async () => {
  const workspace = new Workspace('demo');
  const charts = await startChartRepository();
  await charts.publish(projectPath('examples/charts/search'));
  repository.commit({
    'team/near.yaml': release('near', charts.url),
    'team/far.yaml': release('far', 'https://charts.example.invalid'),
    'config.yaml': `plumbline: { fetch: { allow: [{ host: '${charts.host}' }] } }`,
  });
  const output = () => readFile(workspace.logOf('demo'), 'utf8');
  try {
    await workspace.startServer({
      name: 'demo',
      program: process.execPath,
      args: [
        ...['--require=@backstage/cli/config/nodeTransform.cjs', join(__dirname, '../main.ts')],
        ...['--repo', basename(repository.path), '--entry', 'clusters/prod'],
        ...['--config', join(repository.path, 'config.yaml')],
      ],
      cwd: projectPath(),
      env: { ...process.env, DEV_CALLED_IN: dirname(repository.path) },
      isReady: async () => (await output()).includes('Ctrl-C stops everything.'),
      timeoutMs: 300_000,
    });
    const read = await signInAsGuest((await output()).match(/^Open (\S+)\/catalog$/m)[1]);
    const shown = {};
    for (const { metadata } of JSON.parse(await read('catalog/entities?filter=kind=component'))) {
      const entity = `component:default/${metadata.name}`;
      const { items } = JSON.parse(await read(`plumbline/objects?entity=${entity}`));
      shown[metadata.name] = items.map(({ ref }) => `${ref.kind}/${ref.name}`);
    }

    expect(await output()).not.toContain('A scan failed');
    expect(await output()).toContain('Nothing is fetched from charts.example.invalid.');
    expect(shown).toEqual({
      far: ['HelmRelease/far', 'HelmRepository/far'],
      near: [
        'ConfigMap/near-index',
        'Deployment/near',
        'HelmRelease/near',
        'HelmRepository/near',
        'Service/near',
      ],
      blog: ['Kustomization/blog', 'Deployment/blog', 'Service/blog'],
      mailer: ['Deployment/mailer'],
      search: ['Deployment/search'],
    });
  } finally {
    await Promise.all([workspace.close(), charts.stop()]);
  }
}, 360_000);
