import { codes, configMap, kustomization, summary, yaml } from '../../__testUtils__/fleet';
import { chartFiles, helmRelease, release, settings } from '../../helm/__testUtils__/releases';

const object = (apiVersion, kind, name, spec, annotations = undefined) =>
  yaml({ apiVersion, kind, metadata: { name, annotations }, spec });
const pod = {
  template: { spec: { containers: [{ name: 'app', image: 'web:{{ .Values.tag }}' }] } },
};
const crd = scope =>
  object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'zones.acme.io', { scope });
const CHART = {
  ...chartFiles(
    {
      'web.yaml': object('apps/v1', 'Deployment', 'web', pod),
      'hook.yaml': object('batch/v1', 'Job', 'migrate', pod, { 'helm.sh/hook': 'pre-upgrade' }),
      'data.yaml': object('v1', 'PersistentVolumeClaim', 'data', {}),
      'kept.yaml': object(
        'v1',
        'PersistentVolumeClaim',
        'kept',
        {},
        { 'helm.sh/resource-policy': 'keep' },
      ),
    },
    { values: 'tag: v1' },
  ),
  'crds/zone.yaml': crd('Cluster'),
};
const consequences = ({ changes }) =>
  Object.fromEntries(
    changes
      .filter(({ chart }) => chart)
      .map(change => [change.object.name, change.consequences.map(({ code }) => code).join()]),
  );

describe('a change to what a chart makes', () => {
  it('restarts workloads and runs hooks', async () => {
    const { diff } = await release(CHART);
    const result = await diff({ 'apps/web.yaml': yaml(helmRelease({ values: { tag: 'v2' } })) });
    expect(consequences(result)).toEqual({ web: 'image,restart', migrate: 'hook,image' });
    expect(result.changes[1].fields[0].origin).toMatchObject({ file: 'apps/web.yaml', line: 15 });
  });

  it.each([
    [{}, { web: 'pruned', data: 'data-at-risk' }],
    [{ suspend: true }, { web: 'left-behind', data: 'left-behind' }],
  ])('deletes with a release of %j what helm does', async (spec, fates) => {
    const { diff } = await release(CHART, [helmRelease(spec), configMap('stays')]);
    expect(consequences(await diff({ 'apps/web.yaml': yaml(configMap('stays')) }))).toEqual({
      ...fates,
      kept: 'left-behind',
      'zones.acme.io': 'left-behind',
      migrate: 'hook',
    });
  });

  it('waits for a new version of a chart in Git, and for leave to replace a CRD', async () => {
    const { diff } = await release(CHART);
    const edit = { 'charts/web/crds/zone.yaml': crd('Namespaced') };
    const bump = { 'charts/web/Chart.yaml': chartFiles({}, { version: '1.0.1' })['Chart.yaml'] };
    const replace = { 'apps/web.yaml': yaml(helmRelease({ upgrade: { crds: 'CreateReplace' } })) };

    expect(consequences(await diff(edit))).toEqual({
      'zones.acme.io': 'chart-not-bumped,not-applied',
    });
    expect(Object.values(consequences(await diff({ ...edit, ...bump, ...replace })))).toEqual([
      expect.not.stringMatching(/not-/),
    ]);
  });

  it('is not made up when the owner of its values fails', async () => {
    const chart = chartFiles(
      { 'a.yaml': settings('size: {{ .Values.size }}') },
      { values: 'size: s' },
    );
    const files = {
      'clusters/prod/config.yaml': yaml(kustomization('config', './config')),
      'config/v.yaml': yaml(configMap('v', { 'values.yaml': 'size: l' })),
    };
    const { diff } = await release(
      chart,
      [helmRelease({ valuesFrom: [{ kind: 'ConfigMap', name: 'v' }] })],
      { files },
    );
    const result = await diff({ 'config/v.yaml': 'a: [' });

    expect(summary(result)).toEqual([]);
    expect(codes(result)).toContain('not-compared');
  });
});
