import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const WINDOW = 500;
const PATIENCE = 10_000;

const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);

/** Gitea goes on working after it has answered. This waits for that to end, though not for ever on a busy machine. */
export async function waitUntilIdle(): Promise<void> {
  for (let waited = 0; waited < PATIENCE; waited += WINDOW) {
    const before = busyMs();
    await sleep(WINDOW);
    if (busyMs() - before < WINDOW / 4) {
      return;
    }
  }
}
