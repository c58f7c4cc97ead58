import * as fc from 'fast-check';
import { Renderer } from '..';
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
import { fingerprint } from '../secrets/tracked';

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
  };
  const edit = fc.constantFrom(
    ...Object.entries(choices).flatMap(([path, texts]) => texts.map(text => [path, text])),
  );
  const visible = ({ owners }) =>
    owners.map(({ ref, status, files, reads, problems, objects, originOf }) => [
      ref,
      status,
      files,
      reads,
      problems,
      objects.map(o => ({ ...o, manifest: fingerprint(o.manifest), origin: originOf(o) })),
    ]);

  it('renders and diffs as a fresh one does, after any edit, addition, deletion or rename', async () => {
    const files = Object.fromEntries(
      Object.entries(choices).flatMap(([path, [text]]) => (text === null ? [] : [[path, text]])),
    );
    const { git, repository, renderer } = await fleet({
      ...files,
      'apps/README.md': '',
      'other/README.md': '',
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
    for (const [path, text] of [
      ...opening,
      ...(await fc.sample(edit, { seed: 22, numRuns: 130 })),
    ]) {
      if ((files[path] ?? null) === text) {
        continue;
      }
      files[path] = text;
      const snapshot = await repository.snapshot(git.commit({ [path]: text }));
      // The tag moves too, now and then.
      if (path.startsWith('base/')) {
        git.git('tag', '--force', 'v1');
      }
      const remembered = await renderer.render(PROD, snapshot);
      const fresh = await new Renderer(repository).render(PROD, snapshot);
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
  }, 60_000);
});
