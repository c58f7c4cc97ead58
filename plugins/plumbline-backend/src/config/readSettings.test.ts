import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { defaultLimits } from '@plumbline/engine';
import { readSettings } from './readSettings';

const prod = { repository: 'https://git.example.com/acme/fleet', path: 'clusters/prod' };
const read = plumbline => readSettings(new ConfigReader({ plumbline }), mockServices.logger.mock());

describe('readSettings', () => {
  it('fills in the defaults', () => {
    expect(read({ clusters: { prod } })).toMatchObject({
      clusters: [{ name: 'prod', ...prod }],
      schedule: {
        git: { frequency: 300_000, timeout: 600_000 },
        drift: { frequency: 600_000, timeout: 600_000 },
      },
      renderForks: false,
      comment: false,
      limits: defaultLimits,
      mistakes: [],
    });
    expect(read(undefined)).toMatchObject({ clusters: [], mistakes: [] });
  });

  it('allows nothing by an entry of catalog.allow that has a mistake', () => {
    const allow = [
      { host: 'Git.example.com:443', paths: ['teams', '/acme/pay.git'] },
      { host: 'git.example.com' },
      { host: 'git.example.com', paths: ['/teams/*'] },
      { host: 'https://git.example.com', paths: ['/'] },
    ];
    const { registrable, mistakes } = read({ catalog: { allow } });

    expect(registrable).toEqual([{ host: 'git.example.com', paths: ['/teams/', '/acme/pay/'] }]);
    expect(mistakes.map(mistake => mistake.split(' ')[0])).toEqual([
      'plumbline.catalog.allow[1].paths',
      'plumbline.catalog.allow[2].paths',
      'plumbline.catalog.allow[3].host',
    ]);
  });

  it('fetches nothing by default, or by an entry of fetch.allow that has a mistake', () => {
    const allow = [
      { host: '*.Example.com', username: 'portal', password: 'hunter2' },
      { host: 'ghcr.io', path: ['/acme/'], password: 'hunter2' },
      { host: 'ghcr.io', paths: [], password: 1234 },
    ];
    const { fetch, mistakes } = read({ fetch: { allow, limits: { bytes: '1000', seconds: 0 } } });

    expect(read({}).fetch.allow).toEqual([]);
    expect(fetch).toEqual({
      allow: [{ host: '*.example.com', username: 'portal', password: 'hunter2', insecure: false }],
      limits: { bytes: 1000, repositoryBytes: 2 ** 31, seconds: 60 },
    });
    expect(mistakes.map(mistake => mistake.split(' ')[0])).toEqual([
      'plumbline.fetch.limits.seconds',
      'plumbline.fetch.allow[1].path',
      'plumbline.fetch.allow[2].paths',
      'plumbline.fetch.allow[2].password',
    ]);
    expect(String(mistakes)).not.toMatch(/hunter2|1234/);
  });

  it("reads a cluster's variables and artifacts, and takes no number for a text", () => {
    const artifacts = [{ url: 'oci://localhost:5000/acme/fleet', path: './apps/' }];
    const { clusters } = read({
      clusters: {
        prod: { ...prod, variables: { REGION: 'eu' }, artifacts },
        wrong: { ...prod, variables: { VERSION: 1.1 }, artifacts: [{ url: 'oci://ghcr.io/a:1' }] },
      },
    });

    expect(clusters[0]).toMatchObject({
      variables: { REGION: 'eu' },
      artifacts: [{ path: 'apps' }],
    });
    expect(clusters[0].mistake).toBeUndefined();
    expect(clusters[1].mistake.match(/plumbline\S+/g)).toEqual(
      ['variables', 'artifacts[0].url', 'artifacts[0].path'].map(
        key => `plumbline.clusters.wrong.${key}`,
      ),
    );
  });

  it('takes values as people and environment variables write them', () => {
    const connection = { kubeconfig: './kubeconfig', readSecrets: 'true' };
    const settings = read({
      clusters: {
        a: { repository: `${prod.repository}/`, path: './clusters/prod/', connection },
        b: { repository: 'git@git.example.com:acme/fleet.git', path: '/' },
      },
      schedule: { git: { frequency: '30s' }, drift: { timeout: { hours: 1 } } },
    });

    expect(settings.clusters).toEqual([
      { name: 'a', ...prod, connection: { ...connection, readSecrets: true } },
      { name: 'b', repository: 'git@git.example.com:acme/fleet.git', path: '.' },
    ]);
    expect(settings.schedule).toMatchObject({
      git: { frequency: 30_000 },
      drift: { timeout: 3_600_000 },
    });
  });

  it.each([
    [
      { path: 'a' },
      'plumbline.clusters.bad.repository is missing. It must be the address to clone',
    ],
    [
      { ...prod, repository: 'acme/fleet' },
      'plumbline.clusters.bad.repository must be the address',
    ],
    [
      { ...prod, path: 'a/../../b' },
      'plumbline.clusters.bad.path must be a folder inside the repository',
    ],
    [
      { ...prod, branch: 1.1 },
      'plumbline.clusters.bad.branch must be the name of a branch, in quotes',
    ],
    [{ ...prod, conection: {} }, 'Did you mean connection?'],
    [{ ...prod, owner: 'a' }, 'the keys here are repository, branch, path, connection'],
    ['text', 'plumbline.clusters.bad must be a map'],
  ])('spoils only the cluster %j', (bad, message) => {
    expect(read({ clusters: { bad, prod } }).clusters.map(({ mistake }) => mistake)).toEqual([
      expect.stringContaining(message),
      undefined,
    ]);
  });

  it('takes limits, and keeps the default for a wrong one', () => {
    const { limits, mistakes } = read({
      limits: { objects: 10, seconds: '0.5', depth: 0, fileBytes: '1Mi', value: 1 },
    });

    expect(limits).toEqual({ ...defaultLimits, objects: 10, seconds: 0.5 });
    expect(mistakes).toEqual([
      'plumbline.limits.value is not a known key. Did you mean values?',
      'plumbline.limits.fileBytes must be a number above 0.',
      'plumbline.limits.depth must be a number above 0.',
    ]);
  });

  it('refuses credentials in an address, and does not repeat them', () => {
    const settings = read({
      clusters: { prod: { ...prod, repository: 'https://hunter2@git.example.com/a/b' } },
    });

    expect(settings.clusters[0].mistake).toContain('put them in integrations');
    expect(JSON.stringify(settings)).not.toContain('hunter2');
  });

  it('lets a wrong connection cost only drift', () => {
    expect(
      read({
        clusters: { prod: { ...prod, connection: { kubeconfig: 'a', readSecrets: 'maybe' } } },
      }).clusters,
    ).toEqual([
      {
        name: 'prod',
        ...prod,
        connectionMistake: 'plumbline.clusters.prod.connection.readSecrets must be true or false.',
      },
    ]);
  });

  it('uses the default for a wrong value outside the clusters, and says so', () => {
    expect(
      read({
        clusters: [prod],
        pullRequest: {},
        schedule: { git: { frequency: 5, timeout: { minutes: 1 } } },
      }),
    ).toMatchObject({
      schedule: { git: { frequency: 300_000, timeout: 60_000 } },
      mistakes: [
        'plumbline.pullRequest is not a known key. Did you mean pullRequests?',
        expect.stringContaining('plumbline.clusters must be a map'),
        expect.stringContaining('plumbline.schedule.git.frequency must be a duration'),
      ],
    });
  });
});
