import assert from 'node:assert/strict';
import { edited } from '../../demo/Edit';
import { cloneFleet } from '../cloneFleet';
import { open } from '../open';
import { returnUntil } from '../returnUntil';
import { SEARCH } from '../views';
import { row, sees, Visit } from '../Visit';

const VALUES = 'apps/prod/search/values.yaml';
const RELEASE = 'apps/prod/search/release.yaml';
const SOURCE = 'apps/base/charts/repository.yaml';

/** Accepts the drift of a chart's workload, opens pull requests good and bad, and takes the chart out of reach. */
export async function changeCharts({ demo, page, step }: Visit) {
  const { remote, clone } = await cloneFleet(demo);
  const pullRequest = (title: string) => row(page, 'Pull requests', title);
  const edit = (file: string, before: string, after: string) => ({
    [file]: edited(clone.read(file), { title: 'The test', file, before, after }),
  });
  const source = clone.read(SOURCE).match(/http:\S+/)![0];
  const elsewhere = edit(SOURCE, source, 'https://charts.example.invalid');
  const branches = {
    'new-values': edit(VALUES, '3.1.0', '3.2.0'),
    'no-such-version': edit(RELEASE, '1.2.x', '9.9.9'),
    'chart-fails': edit(VALUES, 'replicaCount: 2', 'index: null'),
    'other-host': elsewhere,
  };
  const numbers: number[] = [];

  await step("accepts the drift of a chart's workload", async () => {
    // Their scans run meanwhile.
    Object.entries(branches).forEach(([branch, files]) => clone.commitOn(branch, files));
    await remote.push(clone, ...Object.keys(branches));
    for (const head of Object.keys(branches)) {
      numbers.push((await remote.openPullRequest({ head, title: head })).number);
    }

    await open(page, `${SEARCH}/gitops?cluster=prod`);
    await page.getByRole('checkbox', { name: 'LOG_LEVEL' }).press('Space');
    await page.getByRole('button', { name: 'Accept', exact: true }).click();
    await page.getByRole('textbox', { name: 'Reason' }).fill('Chasing slow queries');
    await page.getByRole('dialog').getByRole('button', { name: 'Accept' }).click();
    await sees(page.getByRole('region', { name: 'Drift in prod' }), 'No open drift, 1 accepted');
  });

  await step('tells a chart that breaks from one that it may not fetch', async () => {
    const last = pullRequest('other-host').filter({ hasText: 'is not allowed' });
    await returnUntil(page, 'their diffs', () => last.isVisible());
    await sees(last, 'Cannot be compared for HelmRelease shop/search');
    await sees(pullRequest('no-such-version'), 'Breaks HelmRelease shop/search', '"9.9.9"');
    await sees(pullRequest('chart-fails'), 'Breaks HelmRelease shop/search', 'config-map.yaml');
  });

  await step("shows new values, and then the chart's objects that follow", async () => {
    await sees(pullRequest('new-values'), /3\.1\.0 → .*3\.2\.0/);
    await page.getByRole('button', { name: 'new-values' }).click();
    const changes = row(pullRequest('new-values'), 'Changes', '');
    await sees(changes.first(), 'ConfigMap shop/search-values');
    await changes.getByRole('button', { name: '1 chart object follows' }).click();
    await sees(changes.last(), 'Deployment shop/search', `${VALUES}:2`);
    assert.doesNotMatch(await changes.last().innerText(), /CACHE_SALT/);
  });

  await step('admits a chart that it may not fetch, with the config that allows it', async () => {
    await Promise.all(numbers.map(number => remote.closePullRequest(number)));
    clone.commit(elsewhere);
    await remote.push(clone, 'main');

    await open(page, '/gitops');
    const cause = row(page, 'Causes', 'charts.example.invalid is not allowed: 2 charts');
    await returnUntil(page, 'the refusal', () => cause.isVisible());
    await cause.getByRole('button', { name: 'Copy' }).click();
    await sees(cause, 'Copied');
    assert.match(
      await page.evaluate<string>('navigator.clipboard.readText()'),
      /^plumbline:\s+fetch:\s+allow:\s+- \{ host: charts\.example\.invalid \}$/,
    );

    await open(page, SEARCH);
    await sees(
      row(page, 'Clusters', 'staging'),
      'Workloads not checked: charts.example.invalid is not allowed',
      'Partly checked',
    );
  });
}
