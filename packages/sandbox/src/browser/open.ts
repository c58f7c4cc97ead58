import { Page } from 'playwright-core';

function travel(address: string) {
  window.history.pushState(null, '', address);
  window.dispatchEvent(new PopStateEvent('popstate'));
}

/** Opens an address within the running app, which takes seconds to load anew. Nothing of the last page stays mounted. */
export async function open(page: Page, address: string): Promise<void> {
  if (page.url() === 'about:blank') {
    await page.goto(address);
    return;
  }
  await page.evaluate(travel, '/nowhere');
  await page.getByText('page not found').waitFor();
  await page.evaluate(travel, address);
}
