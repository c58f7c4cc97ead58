import * as fc from 'fast-check';
import { build } from '@plumbline/kustomize';
import { diffRevisions, GitRepository, Renderer } from '..';
import {
  codes,
  configMap,
  fleet,
  gitSource,
  kustomization,
  PROD,
  REMOTE,
  secret,
  yaml,
} from '../__testUtils__/fleet';
import { diffCluster } from '../diff/diffCluster';
import { GitCommand } from '../git/GitCommand';
import { fingerprint } from '../secrets/tracked';
import { finishObjects } from './finishObjects';
import { BuildTree } from './source/BuildTree';

jest.mock('@plumbline/kustomize', () => {
  const real = jest.requireActual('@plumbline/kustomize');
  return { ...real, build: jest.fn(real.build) };
});
jest.mock('./finishObjects', () => {
  const real = jest.requireActual('./finishObjects');
  return { ...real, finishObjects: jest.fn(real.finishObjects) };
});

describe('a renderer that remembers', () => {
  const choices = {
    'clusters/prod/apps.yaml': [
      {},
      { components: ['../tint'], ignoreMissingComponents: true },
      { postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'vars' }] } },
      { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars' }] } },
      { sourceRef: { kind: 'GitRepository', name: 'mixed' } },
      { commonMetadata: { labels: { team: 'a' } } },
      { commonMetadata: { annotations: { team: 'a' } } },
      { patches: [{ target: { name: 'a' }, patch: '[{op: add, path: /data/w, value: x}]' }] },
    ].map(spec => yaml(kustomization('apps', 'apps', spec), kustomization('other', 'other'))),
    'apps/a.yaml': [
      null,
      yaml(configMap('a', { v: '${V}' })),
      yaml(configMap('a', { v: 'two' })),
      'kind: [',
    ],
    'apps/renamed.yml': [null, yaml(configMap('a', { v: 'two' }))],
    'apps/kustomization.yaml': [
      null,
      null,
      'resources: [a.yaml]',
      'resources: [../base, sub]',
      `resources: ['${REMOTE}//base']`,
      `resources: ['${REMOTE}//base?ref=v1', a.yaml]`,
    ],
    'apps/sub/b.yaml': [null, yaml(configMap('b'))],
    'apps/sub/kustomization.yml': [null, 'resources: [b.yaml, ../../base]\nnamePrefix: sub-'],
    'base/kustomization.yaml': ['configMapGenerator: [{name: env, envs: [app.env]}]', null],
    'base/app.env': ['A=1', 'A=2', null],
    'tint/kustomization.yaml': [
      null,
      'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nnameSuffix: -blue',
    ],
    'other/vars.yaml': [
      null,
      ...['east', 'west'].map(V => yaml(configMap('vars', { V }, 'flux-system'))),
      ...['east', 'west'].map(V => yaml(secret('vars', { V }, 'flux-system'))),
    ],
    'other/sources.yaml': ['base', 'apps/sub'].map(fromPath =>
      yaml(
        gitSource('mixed', {
          include: [{ repository: { name: 'old' }, fromPath, toPath: 'apps/old' }],
        }),
        gitSource('old', { ref: { tag: 'v1' } }),
      ),
    ),
    'other/new/child.yaml': [null, yaml(kustomization('child', 'base'))],
    '.sourceignore': [null, 'sub/', 'a.yaml'],
    'apps/.sourceignore': [null, '# nothing', 'sub/\n!b.yaml'],
  };
  const edit = fc.constantFrom(
    ...Object.entries(choices).flatMap(([path, texts]) => texts.map(text => [path, text])),
  );
  const visible = ({ owners }) =>
    owners.map(({ ref, status, files, reads, problems, objects, originOf, explain }) => [
      ref,
      status,
      files,
      reads,
      problems,
      objects.map(o => ({
        ...o,
        manifest: fingerprint(o.manifest),
        origin: originOf(o),
        steps: [
          ['data', 'v'],
          ['metadata', 'name'],
        ].map(path => explain(o, path)),
      })),
    ]);

  it('renders and diffs as a fresh one does, after any edit, addition, deletion or rename', async () => {
    const files = Object.fromEntries(
      Object.entries(choices).flatMap(([path, [text]]) => (text === null ? [] : [[path, text]])),
    );
    const { git, repository } = await fleet({
      ...files,
      'apps/README.md': '',
      'other/README.md': '',
    });
    const renderer = new Renderer(repository, {
      askAhead: ({ objects, explain }) => objects.forEach(it => explain(it, ['data', 'v'])),
    });
    git.git('tag', 'v1');
    const outcomes = new Set();
    let last;
    // Chance seldom gets as far as a build from two revisions, so the first edits lead there.
    const opening = [
      ['clusters/prod/apps.yaml', 4],
      ['base/app.env', 1],
      ['apps/a.yaml', 1],
      ['base/app.env', 0],
      ['clusters/prod/apps.yaml', 0],
      ['apps/kustomization.yaml', 5],
      ['base/app.env', 1],
      ['apps/a.yaml', 2],
    ].map(([path, index]) => [path, choices[path][index]]);
    const edits = [...opening, ...(await fc.sample(edit, { seed: 22, numRuns: 130 }))];
    for (const [index, [path, text]] of edits.entries()) {
      if ((files[path] ?? null) === text) {
        continue;
      }
      files[path] = text;
      const commit = git.commit({ [path]: text });
      // Every third is seen only as a merge is, so the next differs from its base by two edits.
      const label = { revision: index % 3 === 2 ? undefined : commit };
      // The tag moves too, now and then.
      if (path.startsWith('base/')) {
        git.git('tag', '--force', 'v1');
      }
      const [remembered, fresh] = await Promise.all(
        [renderer, new Renderer(await GitRepository.open(git.path))].map(async it =>
          it.render(PROD, await it.repository.snapshotOfTree(commit, label)),
        ),
      );
      expect(visible(remembered)).toEqual(visible(fresh));
      last ??= { remembered, fresh };
      expect(diffCluster(last.remembered, remembered).changes).toEqual(
        diffCluster(last.fresh, fresh).changes,
      );
      last = { remembered, fresh };
      outcomes.add(`${remembered.owners[1].reads.length} read`);
      outcomes.add(remembered.owners[1].status + codes(remembered.owners[1]).length);
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['rendered0', 'failed1', '2 read']));
  }, 120_000);
});

describe('the work of a renderer that remembers', () => {
  const teams = count => Array.from({ length: count }, (_, index) => `team-${index}`);
  const filesOf = names => ({
    'clusters/prod/teams.yaml': yaml(...names.map(name => kustomization(name, name))),
    ...Object.fromEntries(names.map(name => [`${name}/a.yaml`, yaml(configMap(name, { v: '1' }))])),
  });
  const edit = name => ({ [`${name}/a.yaml`]: yaml(configMap(name, { v: '2' })) });

  async function workOf(action) {
    const spies = {
      lookups: jest.spyOn(BuildTree.prototype, 'entry'),
      git: jest.spyOn(GitCommand.prototype, 'attempt'),
      reads: jest.spyOn(GitCommand.prototype, 'runSync'),
    };
    jest.clearAllMocks();
    await action();
    const work = {
      builds: build.mock.calls.filter(([{ trace }]) => !trace).length,
      traces: build.mock.calls.filter(([{ trace }]) => trace).length,
      finishes: finishObjects.mock.calls.length,
      lookups: spies.lookups.mock.calls.length,
      git: [...spies.git.mock.calls, ...spies.reads.mock.calls].map(([[command]]) => command),
    };
    Object.values(spies).forEach(spy => spy.mockRestore());
    return work;
  }

  async function warmFleet(count) {
    const { git, renderer } = await fleet(filesOf(teams(count)));
    const base = git.git('rev-parse', 'main');
    const diff = head => diffRevisions({ renderer, entries: [PROD], base, head });
    const pull = name => git.commitOn(name, edit(name));
    await diff(pull('team-0'));
    return { diff, pull };
  }

  it('is the same for one more pull request, however many owners that leaves alone', async () => {
    const works = [];
    for (const count of [2, 20]) {
      const { diff, pull } = await warmFleet(count);
      const head = pull('team-1');
      works.push(await workOf(() => diff(head)));
    }
    expect(works[1]).toEqual(works[0]);
    expect(works[0]).toMatchObject({
      builds: 1,
      traces: 1,
      finishes: 1,
      git: ['rev-parse', 'diff-tree', 'cat-file'],
    });
  });

  it('is kept for the branch, and only briefly for its pull requests', async () => {
    const { diff, pull } = await warmFleet(4);
    const heads = ['team-1', 'team-2', 'team-3'].map(pull);
    const builds = [];
    for (const head of [heads[0], ...heads, heads[0]]) {
      builds.push((await workOf(() => diff(head))).builds);
    }
    expect(builds).toEqual([1, 0, 1, 1, 1]);
  });

  it('keeps what it has said of a field, but only the latest traces', async () => {
    const { cluster } = await fleet(filesOf(teams(12)));
    const tracesFor = async path => {
      const { owners } = await cluster();
      const ask = () => owners.slice(1).forEach(it => it.explain(it.objects[0], path));
      return (await workOf(ask)).traces;
    };
    expect(await tracesFor(['data', 'v'])).toBe(12);
    expect(await tracesFor(['data', 'v'])).toBe(0);
    expect(await tracesFor(['metadata', 'name'])).toBe(12);
  });

  it('builds no owner twice for what was asked ahead', async () => {
    const { repository } = await fleet(filesOf(teams(12)));
    const ask = ({ objects, originOf }) => originOf(objects[0], ['data', 'v']);
    const renderer = new Renderer(repository, { askAhead: ask });
    const work = await workOf(async () => {
      const { owners } = await renderer.render(PROD, await repository.snapshot('main'));
      expect(owners.slice(1).map(owner => ask(owner).line)).toEqual(Array(12).fill(7));
    });
    expect(work).toMatchObject({ builds: 0, traces: 13 });
  });

  it('keeps no more builds than fit the memory that it is given', async () => {
    const { repository } = await fleet(filesOf(teams(12)));
    const snapshot = await repository.snapshot('main');
    const buildsAgain = async keptBytes => {
      const renderer = new Renderer(repository, { keptBytes });
      await renderer.render(PROD, snapshot);
      return (await workOf(() => renderer.render(PROD, snapshot))).builds;
    };
    expect([await buildsAgain(1_000_000), await buildsAgain(40_000)]).toEqual([0, 13]);
  });

  it('keeps the builds of owners that have one spec, and a folder each', async () => {
    const names = teams(5);
    const sources = names.map(name =>
      gitSource(name, {
        include: [{ repository: { name: 'flux-system' }, fromPath: name, toPath: 'deploy' }],
      }),
    );
    const tenants = names.map(name =>
      kustomization(name, 'deploy', { sourceRef: { kind: 'GitRepository', name } }),
    );
    const { cluster } = await fleet({
      ...filesOf(names),
      'clusters/prod/teams.yaml': yaml(...sources, ...tenants),
    });
    expect((await cluster()).owners.map(it => it.objects.length)).toEqual([10, 1, 1, 1, 1, 1]);
    expect((await workOf(cluster)).builds).toBe(0);
  });
});
