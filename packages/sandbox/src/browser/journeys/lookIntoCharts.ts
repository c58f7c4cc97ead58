import assert from 'node:assert/strict';
import { open } from '../open';
import { SEARCH } from '../views';
import { row, sees, Visit } from '../Visit';

/** Reads the card and the tab of an app that a chart deploys, and the card of one with a repository of its own. */
export async function lookIntoCharts({ page, step }: Visit) {
  const prod = row(page, 'Clusters', 'prod');
  const hrefOf = async (name: string) =>
    (await page.getByRole('link', { name, exact: true }).getAttribute('href')) ?? '';

  await step(
    "shows a chart's workload on the card, and its values as the place to edit",
    async () => {
      await open(page, SEARCH);
      await sees(prod, 'HelmRelease shop/search', '3.1.0', 'makes Deployment search', '1 drifted');
      assert.match(await hrefOf('Edit'), /apps\/prod\/search\/values\.yaml#L2$/);
    },
  );

  await step('has a random value as a footnote where the stored release is not read', async () => {
    const staging = row(page, 'Clusters', 'staging');
    await sees(staging, 'search 1.3.0', 'staging/search/release.yaml', 'No drift in 6 objects');
    await sees(staging, '1 value not checked');
    assert.doesNotMatch(await prod.innerText(), /not checked/);
  });

  await step("tells a value's line from a chart's default, and finds drift", async () => {
    await page.getByRole('link', { name: 'Details' }).click();
    await sees(row(page, 'Key values', 'replicas'), 'apps/prod/search/values.yaml:3');
    await sees(row(page, 'Key values', 'memory'), '256Mi', 'chart default; set it in');
    await sees(row(page, 'Key values', '1.2.x'), 'now 1.2.0');
    await sees(
      row(page, 'Open findings', 'LOG_LEVEL'),
      'Deployment shop/search',
      'kubectl-set',
      'Flux will not revert this',
      'values.yaml',
    );
  });

  await step('shows what a chart bump changes, without labels or random values', async () => {
    const objects = page.getByRole('list', { name: 'Objects of HelmRelease shop/search' });
    await sees(objects, '256Mi → 512Mi', '1.2.0 → 1.3.0: the version labels of 3 objects');
    await sees(page.getByRole('button', { name: '3 chart objects follow' }));
    assert.doesNotMatch(await objects.innerText(), /CACHE_SALT|helm\.sh/);
  });

  await step("leads from a chart's default in the YAML to the values", async () => {
    await row(page, 'Key values', 'memory').getByRole('link', { name: 'requests.memory' }).click();
    await sees(page.getByRole('group', { name: 'Lines that set' }), 'set it in', 'values.yaml');
    await sees(row(page, 'Objects', 'CACHE_SALT'), 'Made by the chart', '(unknown: ');
  });

  await step("shows the pull request of an app's own repository, and links there", async () => {
    await open(page, '/catalog/default/component/reviews');
    await sees(row(page, 'Pull requests', 'acme/reviews#1'), /0\.7\.1 → .*0\.8\.0/, 'in prod');
    await sees(prod, 'No drift');
    assert.match(await hrefOf('0.7.1'), /acme\/reviews\/.*deploy\/deployment\.yaml#L17$/);
    await page.getByRole('link', { name: 'acme/reviews#1' }).click();
    await sees(row(page, 'Deployed by', 'shop/reviews'), 'from acme/reviews, main');
    assert.match(await hrefOf('Pull request #1'), /acme\/reviews\/pulls\/1$/);
  });
}
