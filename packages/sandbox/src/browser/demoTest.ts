import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { test } from 'node:test';
import { startBackstage } from '../demo/startBackstage';
import { holdSandbox, stepsOf } from '../process/longTest';
import { run } from '../process/run';
import { projectPath } from '../projectPath';
import { acceptDrift } from './journeys/acceptDrift';
import { changeCharts } from './journeys/changeCharts';
import { checkAccessibility } from './journeys/checkAccessibility';
import { followPullRequest } from './journeys/followPullRequest';
import { hearOfDrift } from './journeys/hearOfDrift';
import { keepSecrets } from './journeys/keepSecrets';
import { lookIntoCharts } from './journeys/lookIntoCharts';
import { meetRefusals } from './journeys/meetRefusals';
import { meetTheUnknown } from './journeys/meetTheUnknown';
import { readTheAnswers } from './journeys/readTheAnswers';
import { surveyTheFleet } from './journeys/surveyTheFleet';
import { traceOwnership } from './journeys/traceOwnership';
import { launchBrowser } from './launchBrowser';
import { launchDemo } from './launchDemo';
import { open } from './open';
import { Visit } from './Visit';

test('the demo', async t => {
  holdSandbox(t);
  const demo = await launchDemo();

  const browser = await launchBrowser();
  t.after(() => browser.close());
  const context = await browser.newContext({
    baseURL: demo.url,
    viewport: { width: 1400, height: 1000 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const pageErrors: Error[] = [];
  page.on('pageerror', error => pageErrors.push(error));
  const answers: string[] = [];
  page.on('response', async response => {
    if (response.url().includes('/api/')) {
      // The body is gone if the page has been left meanwhile.
      answers.push(await response.text().catch(() => ''));
    }
  });

  const step = stepsOf(t, async () => {
    await page.screenshot({ path: projectPath('test-results/failure.png'), fullPage: true });
    await copyFile(demo.backstageLog, projectPath('test-results/backstage.log'));
  });
  const kubectl = (args: string) => run('sh', ['-c', `${demo.kubectl} ${args}`]);
  const visit: Visit = { demo, page, kubectl, step };

  await checkAccessibility(visit);
  await traceOwnership(visit);
  await lookIntoCharts(visit);
  await surveyTheFleet(visit);
  await meetRefusals(visit);
  await readTheAnswers(visit);
  // It starts while the next journeys wait for scans. The step that needs it reports a failure.
  const unconfigured = startBackstage({});
  unconfigured.catch(() => {});
  await acceptDrift(visit);
  await followPullRequest(visit);
  await hearOfDrift(visit);
  await keepSecrets(visit, answers);
  await changeCharts(visit);
  await meetTheUnknown(visit, unconfigured);
  await step('opens on the catalog', async () => {
    await open(page, '/');
    await page.waitForURL(/\/catalog(\?|$)/);
  });
  await step('throws no error in the page', async () => assert.deepEqual(pageErrors, []));

  await t.test('stops everything on Ctrl-C', async () => {
    demo.interrupt();
    await once(demo.ended, 'abort');

    assert.match(demo.ended.reason.message, /^demo ended with status 0/);
    await assert.rejects(fetch(demo.cartUrl));
    await assert.rejects(fetch(demo.gitea.url));
    await assert.rejects(visit.kubectl('get deployments'));
    assert.equal(existsSync(demo.backstageLog), false);
  });
});
