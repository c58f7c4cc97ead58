import { Page } from 'playwright-core';
import { waitFor } from '../process/waitFor';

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
