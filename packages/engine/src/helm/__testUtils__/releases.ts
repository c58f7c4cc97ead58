import { conceal, diffRevisions, Renderer } from '../..';
import { apps, fleet, PROD, yaml } from '../../__testUtils__/fleet';

const IN_GIT = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };

export const helmRelease = (spec = {}, chart = {}, name = 'web') => ({
  apiVersion: 'helm.toolkit.fluxcd.io/v2',
  kind: 'HelmRelease',
  metadata: { name, namespace: 'shop' },
  spec: {
    ...(chart && { chart: { spec: { chart: './charts/web', sourceRef: IN_GIT, ...chart } } }),
    ...spec,
  },
});

export const chartSource = (kind, spec, name = 'charts') => ({
  apiVersion: 'source.toolkit.fluxcd.io/v1',
  kind,
  metadata: { name, namespace: 'shop' },
  spec,
});

/** A template of a ConfigMap with these lines of data. */
export const settings = (data, name = 'settings') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n${data.trim().replace(/^ */gm, '  ')}\n`;

/** The files of a chart with these templates. */
export const chartFiles = (
  templates,
  { name = 'web', version = '1.0.0', values = '', ...more } = {},
) => ({
  'Chart.yaml': yaml({ apiVersion: 'v2', name, version, ...more }),
  'values.yaml': values,
  ...Object.fromEntries(
    Object.entries(templates).map(([file, text]) => [`templates/${file}`, text]),
  ),
});

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** A repository whose Kustomization `apps` applies the folder `apps`, and a renderer that expands charts. */
export async function helmFleet(files, { helm = {}, fetcher, entry, spec } = {}) {
  const { git, repository } = await fleet({ ...apps(spec), ...files });
  const base = new Renderer(repository, { helm });
  const renderer = fetcher ? base.fetchingWith(fetcher) : base;
  const entries = [{ ...PROD, ...entry }];
  let branches = 0;
  return {
    git,
    /** The owners by name. */
    async render(applied = undefined, using = renderer) {
      const { owners } = await using.render(entries[0], await repository.snapshot('main'), applied);
      return Object.fromEntries(owners.map(owner => [owner.ref.name, owner]));
    },
    /** A renderer that remembers nothing. */
    fresh: () => new Renderer(repository, { helm }),
    diff(edits) {
      const head = `change-${++branches}`;
      git.commitOn(head, edits);
      return diffRevisions({ renderer, entries, base: 'main', head });
    },
  };
}

/** The release `web` of a chart in Git. */
export async function release(chart, objects = [helmRelease()], options = {}) {
  const files = {
    ...under('charts/web', chart),
    'apps/web.yaml': yaml(...objects),
    ...options.files,
  };
  const made = await helmFleet(files, options);
  return { ...made, web: (await made.render()).web };
}

export const objectOf = (owner, name) => owner.objects.find(({ ref }) => ref.name === name);
export const dataOf = (owner, name = 'settings') => {
  expect(owner.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  return conceal(objectOf(owner, name).manifest).data;
};
