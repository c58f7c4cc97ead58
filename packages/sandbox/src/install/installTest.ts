import assert from 'node:assert/strict';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { TestRepository } from '../git/TestRepository';
import { holdSandbox, stepsOf } from '../process/longTest';
import { Workspace } from '../process/Workspace';
import { projectPath } from '../projectPath';
import { assembleImage } from './assembleImage';
import { checkTarballs } from './checkTarballs';
import { blockOf, createAppVersion } from './installationPage';
import { seeTheCard } from './seeTheCard';
import { shell } from './shell';
import { website, WEBSITE_FLEET } from './websiteFleet';

async function rendersAndDiffs(plumbline: string) {
  const repository = new TestRepository(WEBSITE_FLEET);
  const ask = (script: string) => shell(repository.path, script, { plumbline });
  assert.match(await ask('"$plumbline" render -o yaml'), /image: website:1\.4\.2/);

  repository.write(website('1.5.0'));
  const diff = await ask('"$plumbline" diff --base main || echo "status $?"');
  assert.match(diff, /1\.4\.2.*1\.5\.0.*status 1\n$/s);
}

test('the installation page', async t => {
  holdSandbox(t);
  // The runner gives a failure's cause only after the app is removed, which takes minutes.
  const step = stepsOf(t, console.error);
  const { path: home } = new Workspace('install');
  const [app, image, empty, prefix] = ['portal', 'image', 'empty', 'prefix'].map(name =>
    join(home, name),
  );

  await step('installs the command line from Git', async () => {
    await shell(home, blockOf('From Git', 'sh'), {
      PLUMBLINE_REPOSITORY: pathToFileURL(projectPath()).href,
      npm_config_prefix: prefix,
    });
    await rendersAndDiffs(join(prefix, 'bin/plumbline'));
  });

  await step('adds the packages to a new app', async () => {
    await shell(home, `npx --yes @backstage/create-app@${createAppVersion()} --skip-install`, {
      BACKSTAGE_APP_NAME: 'portal',
    });
    await shell(app, blockOf('Update a new app', 'sh'));
    await shell(app, blockOf('Add the packages', 'sh'), {
      PLUMBLINE: projectPath(),
    });
    await checkTarballs(join(app, 'vendor'), join(home, 'unpacked'));
  });

  await step('installs the command line from its tarball alone', async () => {
    const tarball = readdirSync(join(app, 'vendor')).find(name => name.includes('-cli-'))!;
    mkdirSync(empty);
    cpSync(join(app, 'vendor', tarball), join(empty, tarball));
    await shell(empty, blockOf('From the tarball', 'sh'), { npm_config_offline: 'true' });
    await rendersAndDiffs(join(empty, 'node_modules/.bin/plumbline'));
  });

  await step('builds the app for production', async () => {
    const index = join(app, 'packages/backend/src/index.ts');
    const added = blockOf('Add the backend', 'ts');
    writeFileSync(index, readFileSync(index, 'utf8').replace('backend.start()', `${added}$&`));
    appendFileSync(join(app, 'app-config.yaml'), `\n${blockOf('Name a cluster', 'yaml')}`);
    await shell(app, blockOf('Build for production', 'sh'));
    await assembleImage(app, image);
  });

  await step('shows the card, and drift on the tab', () => seeTheCard(image));
});
