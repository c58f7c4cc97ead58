import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../browser/launchBrowser';
import { sees } from '../browser/Visit';
import { startControlPlane } from '../cluster/startControlPlane';
import { signInAsGuest } from '../demo/signInAsGuest';
import { TestRepository } from '../git/TestRepository';
import { startPostgres } from '../postgres/startPostgres';
import { freePort } from '../process/freePort';
import { waitFor } from '../process/waitFor';
import { Workspace } from '../process/Workspace';
import { projectPath } from '../projectPath';
import { WEBSITE_FLEET } from './websiteFleet';

/** Starts the image's command, on loopback and open to guests. */
async function startImage(image: string, env: NodeJS.ProcessEnv) {
  const workspace = new Workspace('image');
  const { connection } = await startPostgres();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const local = join(workspace.path, 'local.yaml');
  writeFileSync(
    local,
    JSON.stringify({
      app: { baseUrl: url },
      backend: {
        baseUrl: url,
        listen: `127.0.0.1:${port}`,
        csp: { 'upgrade-insecure-requests': false },
        database: { connection },
      },
      auth: { providers: { guest: { dangerouslyAllowOutsideDevelopment: true } } },
    }),
  );
  const configs = ['app-config.yaml', 'app-config.production.yaml', local];
  const log = workspace.logOf('backstage');
  const isReady = async () => (await fetch(`${url}/.backstage/health/v1/readiness`)).ok;
  // A backend whose plugin fails to start stays up, and is never ready.
  const hasFailed = () => readFileSync(log, 'utf8').includes('threw an error during startup');
  await workspace.startServer({
    name: 'backstage',
    program: process.execPath,
    args: ['packages/backend', ...configs.flatMap(file => ['--config', file])],
    cwd: image,
    env: { PATH: process.env.PATH, NODE_ENV: 'production', TMPDIR: workspace.path, ...env },
    isReady: async () => hasFailed() || isReady(),
  });
  assert.ok(!hasFailed(), readFileSync(log, 'utf8'));
  return { url, log };
}

/** Runs the backend of an image against a cluster that has drifted, and reads the pages. Leaves a picture and the log. */
export async function seeTheCard(image: string): Promise<void> {
  const repository = new TestRepository(WEBSITE_FLEET);
  const cluster = await startControlPlane();
  const address = `file://${repository.path}`;
  await cluster.reconcile({ repository, entry: 'clusters/prod' });
  await cluster.kubectl('set', 'env', 'deployment/example-website', 'DEBUG=true');
  const { url, log } = await startImage(image, {
    FLEET_URL: address,
    FLEET_KUBECONFIG: cluster.viewerKubeconfig,
  });

  const browser = await launchBrowser();
  const page = await browser.newPage({ baseURL: url, viewport: { width: 1400, height: 1400 } });
  page.setDefaultTimeout(120_000);
  const errors: Error[] = [];
  page.on('pageerror', error => errors.push(error));
  try {
    const read = await signInAsGuest(url);
    await waitFor('the entity', () =>
      read('catalog/entities/by-name/component/default/example-website'),
    );
    assert.match(await read('scaffolder/v2/actions'), /plumbline:baseline:accept/);

    await page.goto('/catalog/default/component/example-website');
    await page.getByRole('button', { name: 'Enter' }).click();
    const card = page.getByRole('article').filter({ hasText: /^GitOps/ });
    await sees(card, 'sites', '1.4.2', '1 drifted');
    await card.screenshot({ path: projectPath('test-results/install-card.png') });

    await card.getByRole('link', { name: 'Details' }).click();
    await page.getByRole('checkbox', { name: 'DEBUG' }).waitFor();
    assert.deepEqual(errors, []);
  } finally {
    mkdirSync(projectPath('test-results'), { recursive: true });
    copyFileSync(log, projectPath('test-results/install.log'));
    await page.screenshot({ path: projectPath('test-results/install.png'), fullPage: true });
    await browser.close();
  }
}
