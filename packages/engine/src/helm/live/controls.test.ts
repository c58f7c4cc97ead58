import { controlsOf } from './controls';

const OPT_OUT = { 'helm.toolkit.fluxcd.io/driftDetection': 'Disabled' };

const owner = (spec, version = 1) => ({
  metadata: { generation: 1 },
  spec,
  status: {
    observedGeneration: 1,
    conditions: [{ type: 'Ready', status: 'True' }],
    history: [{ version, status: 'deployed' }],
  },
});
const object = metadata => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'a', ...metadata },
});

describe('how a release treats an object', () => {
  it.each([
    [{}, {}, true],
    [{ annotations: OPT_OUT }, {}, false],
    [{}, { labels: OPT_OUT }, false],
  ])('declared with %j and live with %j: compared, and corrected is %s', (declared, live, does) => {
    const release = owner({ driftDetection: { mode: 'enabled' } });
    const controls = controlsOf(release, { manifest: object(declared) }, object(live));

    expect(controls).toMatchObject({ enforces: 'fields', ignored: [], recreates: does });
    expect(controls.reverts({ kind: 'changed', path: ['data'], conflicts: true }, [])).toBe(does);
  });

  it.each([
    [{}, 1, 'existence'],
    [{ install: { crds: 'Skip' } }, 1, 'nothing'],
    [{ install: { crds: 'Skip' } }, 2, 'existence'],
    [{ upgrade: { crds: 'CreateReplace' } }, 1, 'existence'],
    [{ upgrade: { crds: 'CreateReplace' } }, 2, 'fields'],
  ])('from a crds folder, with %j at version %d: it holds %s', (spec, version, enforces) => {
    const crd = { manifest: object(), role: 'crd' };
    expect(controlsOf(owner(spec, version), crd, undefined)).toMatchObject({ enforces });
  });
});
