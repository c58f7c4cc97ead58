import assert from 'node:assert/strict';
import { collectRecords } from '../collectRecords';
import { open } from '../open';
import { row, sees, Visit } from '../Visit';

/** How every value of the demo's Secret starts: in Git, in a pull request, and in the cluster. */
const PLANTED = 'not-a-real-key';

/** As it is, and as base64 has it at each of the three offsets that it can have in a longer text. */
const FORMS = [PLANTED, ...[0, 1, 2].map(skip => btoa(PLANTED.slice(skip, skip + 12)))];

/** Goes through payments, whose Secret is in Git, in a pull request and changed by hand. Then looks for its values. */
export async function keepSecrets({ demo, page, kubectl, step }: Visit, answers: string[]) {
  const drift = page.getByRole('region', { name: 'Drift in prod' });

  async function acceptTheKey(reason: string) {
    await page.getByRole('checkbox', { name: 'API_KEY' }).press('Space');
    await page.getByRole('button', { name: 'Accept', exact: true }).click();
    await page.getByRole('textbox', { name: 'Reason' }).fill(reason);
    await page.getByRole('dialog').getByRole('button', { name: 'Accept' }).click();
    await sees(drift, '1 drifted, 1 accepted');
  }

  /** The text around the secret, by the place that holds it. */
  async function findLeaks(): Promise<Record<string, string>> {
    const places = { ...(await collectRecords(demo)), browser: answers.join('\n') };
    const leaks = Object.entries(places).flatMap(([place, text]) => {
      const at = FORMS.map(form => text.indexOf(form)).find(index => index >= 0);
      return at === undefined ? [] : [[place, text.slice(Math.max(at - 200, 0), at + 50)]];
    });
    return Object.fromEntries(leaks);
  }

  await step('says what resuming a suspended Kustomization will change', async () => {
    await open(page, demo.cartUrl.replace(/cart$/, 'payments'));
    await sees(row(page, 'Clusters', 'staging'), 'Suspended');
    await page.getByRole('link', { name: 'What resuming will change' }).click();
    const section = page.getByRole('region', { name: 'What resuming will change in staging' });
    await sees(row(section, 'Changes', 'Deployment shop/checkout'), /2\.8\.0 → .*2\.9\.0/);
  });

  await step('shows that a secret changes, in a pull request and by hand', async () => {
    await page.getByRole('button', { name: 'Rotate the payment key' }).click();
    await sees(
      row(page, 'Changes', 'Secret shop/checkout-payments'),
      'prod and staging',
      'hidden → hidden',
    );
    await page.getByRole('button', { name: 'Cluster' }).click();
    await page.getByRole('option', { name: 'prod' }).click();
    await sees(row(page, 'Open findings', 'API_KEY'), /Git: hidden.*Live: hidden/);
  });

  await step('accepts a hidden value from the tab, and notices when it changes', async () => {
    await acceptTheKey('Rotated in a hurry');

    // kubectl copies what it applies into an annotation.
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'checkout-payments' },
      stringData: { API_KEY: `${PLANTED}-4` },
    };
    await kubectl(`apply --filename=- <<'END'\n${JSON.stringify(secret)}\nEND`);
    await page.getByRole('button', { name: 'Rescan' }).click();
    await sees(row(page, 'Open findings', 'API_KEY'), 'Reopened');
  });

  await step('has the secret in no database, log or answer', async () => {
    assert.deepEqual(await findLeaks(), {});
  });

  await step('would find it in each of them: a user gives it away in a reason', async () => {
    await acceptTheKey(btoa(`key=${PLANTED}-4`));
    await drift.getByRole('radio', { name: 'Accepted 1' }).click();
    await sees(row(page, 'Accepted findings', 'API_KEY'));
    assert.deepEqual(Object.keys(await findLeaks()), ['api', 'databases', 'log', 'browser']);
  });
}
