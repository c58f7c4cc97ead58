import assert from 'node:assert/strict';
import { row, sees, Visit } from '../Visit';

/** Goes through the fleet page. Leaves one revoked acceptance, of payments. */
export async function surveyTheFleet({ page, step }: Visit) {
  const open = (name: string) => page.getByRole('link', { name, exact: true }).first().click();
  const finding = (text: string) => row(page, 'Findings, with equal ones grouped', text);
  async function choose(filter: string, option: string) {
    await page.getByRole('button', { name: new RegExp(`${filter}$`) }).click();
    await page.getByRole('option', { name: option }).click();
  }

  await step('admits on the fleet page where it is blind', async () => {
    await open('GitOps');
    await sees(
      page.getByRole('row', { name: 'clusters/prod' }),
      '7 of 8',
      '6 drifted',
      '7 pull requests',
    );
    await sees(row(page, 'Causes', 'shop/reports in prod'), 'cronjob.yaml');
    await sees(row(page, 'Causes', 'Secrets are not read'), 'readSecrets: true');
  });

  await step('lists a file that nothing reads, and warns while a render fails', async () => {
    await page.getByRole('link', { name: '1 YAML file is read by no Kustomization' }).click();
    const unread = page.getByRole('region', { name: 'YAML files that no Kustomization reads' });
    await sees(unread, 'apps/prod/reports/cron-job.yaml', 'Do not delete these yet');
  });

  await step('lists the Kustomizations with the entities that they deploy', async () => {
    await open('Kustomizations');
    await sees(page.getByRole('row', { name: 'shop/' }).first(), 'shop/reports', 'Does not render');
    await sees(page.getByRole('row', { name: 'shop/checkout' }), 'Suspended', 'payments');
  });

  await step("shows a pull request's reach", async () => {
    await open('Pull requests');
    await page.getByRole('link', { name: 'Give checkout more memory' }).first().click();
    await sees(row(page, 'Teams and entities that it reaches', 'finance'), 'payments', '2 changes');
    await sees(row(page, 'Changes', 'Deployment shop/checkout'), 'prod and staging', '256Mi');
  });

  await step('groups equal findings, with a rule to copy', async () => {
    await open('Drift');
    await finding('2 equal findings')
      .getByRole('button', { name: 'Hold back with a rule' })
      .click();
    await sees(finding('2 equal findings'), 'managers: [on-call-bot]');
  });

  await step('filters by writer and by team, and keeps both in the address', async () => {
    await choose('Writer', 'on-call-bot');
    await finding('DEBUG').waitFor({ state: 'detached' });
    await choose('Team', 'finance');
    await page.waitForURL(/finance/);
    await page.reload();
    await sees(finding('Deployment shop/checkout'), 'inc-1042');
    assert.equal(await finding('').count(), 1);
  });

  await step('accepts a finding there, and revokes it in the baseline', async () => {
    async function confirm(action: string, reason: string) {
      await page.getByRole('button', { name: action }).click();
      await page.getByRole('textbox', { name: 'Reason' }).fill(reason);
      await page.getByRole('dialog').getByRole('button', { name: action }).click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }
    await page.getByRole('checkbox', { name: 'incident' }).press('Space');
    await confirm('Accept', 'Under review');
    await open('Baseline');
    await sees(row(page, 'Acceptances', 'incident'), 'guest', 'Under review');
    await confirm('Revoke', 'Reviewed');
    await sees(page.getByText('No acceptance is in force.'));
  });
}
