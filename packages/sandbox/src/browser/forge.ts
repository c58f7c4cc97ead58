import { Page } from 'playwright-core';
import { TestRepository } from '../git/TestRepository';
import { GiteaUser } from '../gitea/GiteaUser';
import { waitFor } from '../process/waitFor';
import { LaunchedDemo } from './launchDemo';

/** The demo's fleet on Gitea, and a clone of its main branch as that is now. */
export async function cloneFleet({ gitea: { url, username, password } }: LaunchedDemo) {
  const remote = (await GiteaUser.signIn(url, username, password)).repository('fleet');
  const clone = new TestRepository();
  clone.git('pull', remote.url, 'main');
  return { remote, clone };
}

/** Waits for what a push brings about. The page looks for news when its window is returned to. */
export function returnUntil(page: Page, what: string, isThere: () => Promise<boolean>) {
  return waitFor(what, async () => {
    if (await isThere()) {
      return true;
    }
    await page.evaluate('dispatchEvent(new Event("focus"))');
    await page.waitForTimeout(1_000);
    return isThere();
  });
}
