import assert from 'node:assert/strict';
import { CART } from '../views';
import { row, sees, Visit } from '../Visit';

/** Visits as the two users whom the demo's policy holds back, and ends as the guest again. */
export async function meetRefusals({ demo, page, step }: Visit) {
  const become = (user: string) =>
    page.context().addCookies([{ name: 'demo-user', value: user, url: demo.url }]);
  const text = () => page.locator('body').innerText();

  await step('shows a user without the permission no name and no count, on any page', async () => {
    await become('stranger');
    for (const path of [CART, `${CART}/gitops`, '/gitops', '/gitops/drift']) {
      await page.goto(path);
      await sees(page.getByText('You may not see this.'));
      assert.doesNotMatch(await text(), /staging|drifted|shop\/cart|Update cart/);
    }
  });

  await step('shows a user with conditions only their part, in lists and in counts', async () => {
    await become('reader');
    await page.goto('/gitops');
    await sees(page.getByRole('row', { name: 'clusters/prod' }), '3 drifted', '3 pull requests');
    assert.doesNotMatch(await text(), /staging|checkout|reports/);

    await page.goto('/catalog/default/component/payments');
    await sees(page.getByRole('article').filter({ hasText: /^GitOps/ }), 'you may see');
    assert.equal(await page.getByText('drifted').count(), 0);
  });

  await step('says why that user may not accept or rescan', async () => {
    await page.goto(`${CART}/gitops`);
    await sees(row(page, 'Open findings', 'DEBUG'));
    for (const [name, description] of [
      ['Rescan', 'You may not rescan prod.'],
      ['Accept', 'You may not accept this drift.'],
    ]) {
      await sees(page.getByRole('button', { name, exact: true, disabled: true }));
      await sees(page.getByText(description).filter({ visible: true }));
    }
    await become('guest');
    await page.goto(CART);
    await sees(row(page, 'Clusters', 'staging'));
  });
}
