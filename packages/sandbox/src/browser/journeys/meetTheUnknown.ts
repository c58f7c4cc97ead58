import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { GiteaUser } from '../../gitea/GiteaUser';
import { open } from '../open';
import { CART } from '../views';
import { row, sees, Visit } from '../Visit';

const HOUR = 3_600_000;

/** Meets the empty, stale and failed states. It leaves the demo without a repository, so it comes last. */
export async function meetTheUnknown(
  { demo, page, kubectl, step }: Visit,
  unconfigured: Promise<{ url: string }>,
) {
  const card = page.getByRole('article').filter({ hasText: /^GitOps/ });
  const prod = page.getByRole('row', { name: 'clusters/prod' });

  await step(
    'does not say that nothing deploys an entity while a render or a chart is lacking',
    async () => {
      await open(page, '/catalog/default/component/wishlist');
      await sees(
        card,
        'prod: Not found, but 1 Kustomization and 1 HelmRelease did not render.',
        'staging: Not found, but 1 HelmRelease did not render.',
      );
      assert.doesNotMatch(await card.innerText(), /Nothing is named/);
    },
  );

  await step('says that no clusters are configured, on each page', async () => {
    await page.goto((await unconfigured).url + CART);
    await sees(card, 'No clusters are configured.');
    for (const path of ['/gitops', `${CART}/gitops`]) {
      await open(page, path);
      await sees(page.getByText('No clusters are configured.'));
    }
    await page.goto(CART);
    await sees(card, 'shop/cart');
  });

  await step('says how old an answer is once three intervals have been missed', async () => {
    const file = join(dirname(demo.backstageLog), 'database/plumbline.sqlite');
    using database = new DatabaseSync(file, { timeout: 30_000 });
    // In place of waiting. The scans stay scheduled for when they were.
    const then = new Date(Date.now() - 3.1 * HOUR).toISOString();
    const age = database.prepare('UPDATE scans SET last_success_at = ?');
    for (const [path, text] of [
      [CART, 'Last scanned 3 h ago'],
      [`${CART}/gitops?cluster=staging`, 'Last scanned 3 h ago'],
      ['/gitops', 'stale, 3 h ago'],
    ]) {
      age.run(then);
      await open(page, path);
      await sees(page.getByText(text).first());
    }
  });

  await step('calls nothing clean that the cluster refuses to show', async () => {
    await kubectl('delete clusterrolebinding viewer');
    await page.getByRole('button', { name: 'Rescan prod' }).click();
    await sees(row(page, 'Causes', 'may not list').first(), 'prod');
    await open(page, CART);
    await sees(row(page, 'Clusters', 'prod'), /not checked|Cannot read/, 'may not list');
    assert.doesNotMatch(await row(page, 'Clusters', 'prod').innerText(), /No drift/);
  });

  await step('keeps the last result, and says why, when the repository is gone', async () => {
    const { url, username, password } = demo.gitea;
    await (
      await GiteaUser.signIn(url, username, password)
    ).api('DELETE', `/repos/${username}/fleet`);
    await open(page, '/gitops');
    await page.getByRole('button', { name: 'Rescan prod' }).click();
    await sees(prod, /Git\s*failing/, /Forge\s*failing/);
    for (const path of [CART, `${CART}/gitops`]) {
      await open(page, path);
      await sees(page.locator('main'), 'shop/cart', /repository/, 'Pull requests unknown');
    }
  });
}
