import { Locator, Page } from 'playwright-core';
import { Step } from '../process/longTest';
import { LaunchedDemo } from './launchDemo';

/** A user at the demo, with a browser and a terminal. */
export type Visit = {
  demo: LaunchedDemo;
  page: Page;
  /** Runs the kubectl command that the demo suggests, with these arguments. */
  kubectl(args: string): Promise<string>;
  step: Step;
};

/** Waits until `place` is on screen with each of these texts in it. */
export async function sees(place: Locator, ...texts: (string | RegExp)[]): Promise<void> {
  await texts.reduce((narrowed, hasText) => narrowed.filter({ hasText }), place).waitFor();
}

/** The rows of a named list that hold a text. */
export function row(place: Page | Locator, list: string, hasText: string): Locator {
  return place
    .getByRole('list', { name: list, exact: true })
    .locator(':scope > li')
    .filter({ hasText });
}
