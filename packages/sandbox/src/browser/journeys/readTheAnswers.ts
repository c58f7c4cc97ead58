import assert from 'node:assert/strict';
import { open } from '../open';
import { row, sees, Visit } from '../Visit';

/** Reads the card of a broken entity, and then the card and the tab of cart. */
export async function readTheAnswers({ demo, page, step }: Visit) {
  await step('says why a Kustomization does not render, within the card', async () => {
    await open(page, demo.cartUrl.replace(/cart$/, 'reports'));
    const prod = row(page, 'Clusters', 'prod');
    await sees(prod, 'Cannot render shop/reports', 'apps/prod/reports/kustomization.yaml:5');
    await sees(page.getByText('Pull requests unknown: shop/reports does not render.'));

    const name = prod.getByRole('link', { name: 'shop/reports' });
    assert.equal(await name.evaluate(link => link.getClientRects().length), 1);
    assert.ok(await prod.evaluate(item => item.scrollWidth <= item.clientWidth));
  });

  await step('shows on the card who deploys cart, what is coming and what drifted', async () => {
    await open(page, demo.cartUrl);
    const [prod, staging] = ['prod', 'staging'].map(name => row(page, 'Clusters', name));
    await sees(prod, 'Kustomization shop/cart', '1.4.2', 'Ready', '3 drifted');
    await sees(staging, 'Kustomization shop/cart', '1.5.0', 'No drift');
    await sees(row(page, 'Pull requests', '#1 Update cart'), /1\.4\.2 → .*1\.5\.0/, 'in prod');
    await sees(
      row(page, 'Pull requests', '').first(),
      /Deletes PersistentVolumeClaim .*cart-cache/,
    );
    assert.equal(await page.getByText('Give checkout more memory').count(), 0);
  });

  await step('links the image to the line that sets it', async () => {
    const image = row(page, 'Clusters', 'prod').getByRole('link', { name: '1.4.2' });
    const [forge] = await Promise.all([page.context().waitForEvent('page'), image.click()]);
    await sees(forge.locator('tr.active'), 'newTag: 1.4.2');
    await forge.close();
  });

  await step("shows the owner and a pull request's diff on the tab", async () => {
    await page.getByRole('link', { name: 'Details' }).click();
    await sees(row(page, 'Deployed by', 'shop/cart'), 'flux-system', 'apps');
    await page.getByRole('button', { name: '#1 Update cart' }).click();
    await sees(
      row(page, 'Changes', 'Deployment'),
      'containers[name=app].image',
      /1\.4\.2 → .*1\.5\.0/,
      'apps/prod/cart/kustomization.yaml:10',
    );
  });

  await step('shows an edit of a generated ConfigMap as one change for both clusters', async () => {
    await page.getByRole('button', { name: '#3 Keep carts' }).click();
    const pullRequest = row(page, 'Pull requests', '#3 Keep carts');
    await sees(
      row(pullRequest, 'Consequences', 'Restarts Deployment shop/cart'),
      'prod and staging',
    );
    await sees(
      row(pullRequest, 'Changes', 'ConfigMap shop/cart-config'),
      'prod and staging',
      '- keep_for = "24h"',
      '+ keep_for = "168h"',
    );
    assert.equal(await row(pullRequest, 'Changes', '').count(), 1);
  });
}
