import { TestContext } from 'node:test';
import { Workspace } from './Workspace';

/** Runs a part of a test. Each builds on the one before, so those after a failure are skipped. */
export type Step = (name: string, body: () => Promise<unknown>) => Promise<unknown>;

/** Keeps the process alive, as nothing in the sandbox does, until a test ends. Then closes every workspace. */
export function holdSandbox(t: TestContext): void {
  const keepAlive = setInterval(() => {}, 60_000);
  t.after(() => Workspace.closeAll().finally(() => clearInterval(keepAlive)));
}

/** The way to run the steps of a test. */
export function stepsOf(t: TestContext, onFailure: (error: unknown) => unknown): Step {
  let failed = false;
  return (name, body) =>
    t.test(name, { skip: failed }, async () => {
      try {
        await body();
      } catch (error) {
        failed = true;
        await onFailure(error);
        throw error;
      }
    });
}
