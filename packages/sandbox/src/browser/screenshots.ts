import { Workspace } from '../process/Workspace';
import { projectPath } from '../projectPath';
import { launchBrowser } from './launchBrowser';
import { launchDemo } from './launchDemo';
import { open } from './open';
import { VIEWS } from './views';

/** Pictures every view of a demo of its own, in both themes. Those that the manual lacks go to `test-results`. */
async function main() {
  const demo = await launchDemo();
  const browser = await launchBrowser();
  try {
    for (const colorScheme of ['light', 'dark'] as const) {
      // High enough for the whole tab.
      const viewport = { width: 1400, height: 2000 };
      const page = await browser.newPage({ viewport, colorScheme, baseURL: demo.url });
      page.setDefaultTimeout(120_000);
      for (const { name, path, pictured, show } of VIEWS) {
        await open(page, path);
        const part = await show(page);
        await page.mouse.move(0, 0);
        const file = `${pictured ? 'docs/images' : 'test-results'}/${name}-${colorScheme}.png`;
        await part.screenshot({ path: projectPath(file), animations: 'disabled' });
      }
    }
  } finally {
    await browser.close();
    await Workspace.closeAll();
  }
}

main();
