import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, Plugin } from 'esbuild';
import { projectPath } from '../projectPath';

/** Below the checkout, so that the bundle finds the packages that it leaves out. */
const FOLDER = projectPath('node_modules/.cache/plumbline-backend');

/** These load files or drivers by name, or are optional. */
const LEFT_OUT = [
  '@aws-sdk/*',
  '@azure/*',
  // An error's status goes by the name of its class, which bundling changes.
  '@backstage/errors',
  '@google-cloud/*',
  'better-sqlite3',
  'knex',
  'pg',
  'pg-format',
  'piscina',
];

const workerBeside: Plugin = {
  name: 'worker-beside',
  setup: bundler =>
    bundler.onResolve({ filter: /^@plumbline\/backstage-plugin-backend\/worker$/ }, () => ({
      path: './worker.cjs',
      external: true,
    })),
};

/** It brings two TypeScript compilers along, and the bare backend imports it without using it. */
const noConfigLoader: Plugin = {
  name: 'no-config-loader',
  setup: bundler =>
    bundler.onLoad({ filter: /@backstage\/config-loader\// }, () => ({ contents: '' })),
};

async function bundle(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: {
      backend: projectPath('packages/backend/src/bare/index.ts'),
      worker: projectPath('plugins/plumbline-backend/src/worker/index.ts'),
    },
    outdir: FOLDER,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    external: LEFT_OUT,
    plugins: [workerBeside, noConfigLoader],
    logLevel: 'error',
    write: false,
  });
  await mkdir(FOLDER, { recursive: true });
  // Another process may be reading them.
  for (const { path, contents } of outputFiles) {
    await writeFile(`${path}.${process.pid}`, contents);
    await rename(`${path}.${process.pid}`, path);
  }
  return join(FOLDER, 'backend.cjs');
}

let bundled: Promise<string> | undefined;

/** Bundles the bare backend and the plugin's worker, once in a process. From source, each start compiles them. */
export const bundleBackend = () => (bundled ??= bundle());
