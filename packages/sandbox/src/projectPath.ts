import { resolve } from 'node:path';

/** A path in this checkout. The sandbox is never built, so it always runs from its source folder. */
export function projectPath(...segments: string[]): string {
  // eslint-disable-next-line no-restricted-syntax
  return resolve(__dirname, '../../..', ...segments);
}
