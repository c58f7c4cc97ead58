import { fakeServer } from '../../fetch/__testUtils__/fakeServer';
import { ChartStore } from './ChartStore';
import { pullChart } from './pullChart';

/** The version that is asked for, of those that a repository lists. */
async function chosen(url, versions, range) {
  const web = versions.map(version => ({ version, urls: [version] }));
  const { remotes, asked } = fakeServer({
    '/index.yaml': JSON.stringify({ apiVersion: 'v1', entries: { web } }),
    '/v2/web/tags/list': JSON.stringify({ tags: versions }),
  });
  const supply = { remotes, charts: new ChartStore() };
  await expect(pullChart({ url }, { name: 'web', range }, supply)).rejects.toThrow('404');
  return asked.at(-1).pathname.split('/').at(-1);
}

describe('the version of a chart in an index', () => {
  it.each([
    [['1.0.0', '1.2'], '1.x', '1.0.0'],
    [['1.0.0', '1.2'], '1.2', '1.2'],
    [['1.0.0', 'v1.02.0'], '1.x', 'v1.02.0'],
  ])('is, of %j and for %s, %s', async (versions, range, version) => {
    expect(await chosen('https://charts.invalid', versions, range)).toBe(version);
  });
});

describe('the version of a chart in a registry', () => {
  it.each([
    [['1.0.0', 'v1.2.0'], '1.x', '1.0.0'],
    [['1.0.0', '1.02.0'], '1.x', '1.0.0'],
    [['1.0.0', '1.2.0_build'], '1.x', '1.2.0_build'],
    [['1.0.0', 'v1.2.0'], 'v1.2.0', 'v1.2.0'],
  ])('is, of %j and for %s, %s', async (versions, range, version) => {
    expect(await chosen('oci://charts.invalid', versions, range)).toBe(version);
  });
});
