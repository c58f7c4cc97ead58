import assert from 'node:assert/strict';
import axe from 'axe-core';
import { Locator } from 'playwright-core';
import { open } from '../open';
import { VIEWS } from '../views';
import { Visit } from '../Visit';

const NARROW = { width: 400, height: 900 };

/** What axe finds serious or critical in a part of the page. */
async function violationsIn(part: Locator): Promise<string[]> {
  if (!(await part.page().evaluate('"axe" in window'))) {
    await part.page().evaluate(axe.source);
  }
  const { violations } = await part.evaluate(async element => {
    // A colour is measured wrongly while it fades into another.
    const transitions = document.getAnimations().filter(it => it instanceof CSSTransition);
    await Promise.allSettled(transitions.map(it => it.finished));
    return (window as unknown as { axe: typeof axe }).axe.run(element, {
      resultTypes: ['violations'],
    });
  });
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
}

/** Opens every view by its address, dark and narrow, then light and wide. */
export async function checkAccessibility({ page, step }: Visit) {
  for (const [colorScheme, viewport] of [
    ['dark', NARROW],
    ['light', page.viewportSize()!],
  ] as const) {
    await step(
      `fits each view in ${viewport.width} px, with no serious fault in ${colorScheme}`,
      async () => {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize(viewport);
        // Another theme mounts the app anew, at a moment of its own.
        await page.goto('about:blank');
        for (const { name, path, show } of VIEWS) {
          await open(page, path);
          const part = await show(page);
          await page.locator(`body[data-theme-mode=${colorScheme}]`).waitFor();
          const right = await part.evaluate(it => it.getBoundingClientRect().left + it.scrollWidth);
          const found = {
            name,
            violations: await violationsIn(part),
            fits: right <= viewport.width,
          };
          assert.deepEqual(found, { name, violations: [], fits: true });
        }
      },
    );
  }

  await step('would find one: a button without a name', async () => {
    const body = page.locator('body');
    await body.evaluate(element => element.append(document.createElement('button')));
    assert.match((await violationsIn(body)).join(), /button-name/);
  });
}
