import assert from 'node:assert/strict';
import { open } from '../open';
import { CART } from '../views';
import { row, sees, Visit } from '../Visit';

/** Goes from the chain of cart to the lines that set a field, and on to who else reads their file. */
export async function traceOwnership({ page, step }: Visit) {
  const section = page.getByRole('region', { name: 'Deployed by' });

  await step('draws the chain from the repository to the objects, with dependsOn', async () => {
    await open(page, `${CART}/gitops`);
    await sees(
      section,
      'Matched by name: the entity is called the same as Kustomization shop/cart',
    );
    await section.getByRole('radio', { name: 'Chain' }).click();
    const graph = section.locator('svg').filter({ hasText: 'Repository' }).first();
    await sees(graph, 'acme/fleet', 'flux-system/apps', 'shop/checkout', 'shop/cart-cache');
  });

  await step(
    'gives the lines that set a field, by keyboard, and again from the address',
    async () => {
      await section.getByRole('radio', { name: 'objects' }).press('Space');
      await section.getByRole('button', { name: 'Deployment shop/cart' }).press('Enter');
      await section.getByRole('button', { name: 'image: ' }).press('Enter');
      const lines = section.getByRole('group', { name: 'Lines that set' }).getByRole('link');
      const expected = [
        'apps/base/cart/deployment.yaml:11',
        'apps/prod/cart/kustomization.yaml:10',
      ];
      await lines.last().waitFor();
      assert.deepEqual(await lines.allTextContents(), expected);

      await page.reload();
      await lines.last().waitFor();
      assert.deepEqual(await lines.allTextContents(), expected);
    },
  );

  await step('marks a shared file, and leads to all who read it', async () => {
    await section.getByRole('radio', { name: 'files' }).click();
    const file = (path: string) => section.getByRole('listitem').filter({ hasText: path });
    await sees(file('apps/prod/cart/kustomization.yaml'));
    assert.equal(await file('apps/prod/cart/kustomization.yaml').getByRole('link').count(), 1);
    await file('apps/base/cart/cart.toml').getByRole('link', { name: 'shared' }).click();
    await sees(
      page.getByRole('region', { name: 'Who reads this file?' }),
      'read by 2',
      'prod',
      'staging',
    );
  });

  await step("rolls up a System's parts, the one in most trouble first", async () => {
    await open(page, '/catalog/default/system/shop');
    await sees(row(page, 'Parts', '').first(), 'reports', 'Does not render');
    await sees(row(page, 'Parts', 'cart'), '3 pull requests', '3 drifted');
  });
}
