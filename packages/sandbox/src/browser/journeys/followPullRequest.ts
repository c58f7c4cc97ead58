import assert from 'node:assert/strict';
import { cloneFleet } from '../cloneFleet';
import { returnUntil } from '../returnUntil';
import { row, sees, Visit } from '../Visit';

const FILE = 'apps/prod/cart/kustomization.yaml';

const setDebug = (value: string) => `patches:
  - target: { kind: Deployment }
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: { name: DEBUG, value: "${value}" }
`;

/** Starts on the tab of cart, and never presses Rescan: Gitea's webhook starts the scans. */
export async function followPullRequest({ demo, page, step }: Visit) {
  const { remote, clone } = await cloneFleet(demo);

  async function push(value: string) {
    const commit = clone.commitOn('debug', { [FILE]: clone.read(FILE) + setDebug(value) });
    await remote.push(clone, 'debug');
    return commit.slice(0, 7);
  }

  const pullRequest = row(page, 'Pull requests', 'Declare DEBUG');
  const finding = row(page, 'Open findings', 'env[name=DEBUG]');
  let number = 0;

  await step('shows a new pull request, which adopts a change made by hand', async () => {
    const commit = await push('1');
    ({ number } = await remote.openPullRequest({ head: 'debug', title: 'Declare DEBUG' }));
    await returnUntil(page, 'its diff', () =>
      finding.filter({ hasText: 'adopts this' }).isVisible(),
    );
    await finding.getByRole('link', { name: `#${number} Declare DEBUG` }).click();
    await sees(pullRequest, commit);
    await sees(row(pullRequest, 'Changes', 'Deployment'), 'env[name=DEBUG]', 'value: "1"', FILE);
    await sees(pullRequest.getByRole('list', { name: 'Consequences' }), /adopts/i, 'Restarts');
  });

  await step('follows a second push, which overwrites that change', async () => {
    const commit = await push('0');
    await returnUntil(page, 'the new diff', () =>
      pullRequest.filter({ hasText: commit }).isVisible(),
    );
    await sees(row(pullRequest, 'Changes', 'Deployment'), 'value: "0"');
    await sees(pullRequest.getByRole('list', { name: 'Consequences' }), /overwrites/i);
    await sees(finding, 'will overwrite or delete this');
  });

  await step('drops it once merged, and shows its change as not yet applied', async () => {
    await remote.mergePullRequest(number);
    const unapplied = page.getByRole('region', { name: 'Merged, not yet applied in prod' });
    await returnUntil(page, 'the merge', async () => (await pullRequest.count()) === 0);
    await returnUntil(page, 'what is not applied', () => unapplied.isVisible());
    await sees(row(unapplied, 'Changes', 'Deployment'), 'env[name=DEBUG]', 'value: "0"');
    assert.doesNotMatch((await finding.textContent()) ?? '', /Declare DEBUG/);
  });
}
