import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import which from 'which';

/** An installed helm. Its stamp changes when it is replaced. */
export type HelmProgram = { command: string; stamp: string };

/** The helm that is on PATH now. */
export function findHelm(): HelmProgram | undefined {
  const command = which.sync('helm', { nothrow: true });
  // The size tells versions apart, and unlike a file's time is the same on every replica.
  const size = command && statSync(command, { throwIfNoEntry: false })?.size;
  return command && size ? { command: resolve(command), stamp: `${command} ${size}` } : undefined;
}
