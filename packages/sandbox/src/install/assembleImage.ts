import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { blockOf } from './installationPage';
import { shell } from './shell';

const COPIED = [
  '.yarn/releases',
  '.yarnrc.yml',
  'app-config.yaml',
  'app-config.production.yaml',
  'backstage.json',
  'examples',
  'package.json',
  'yarn.lock',
];

/** Fills a folder as a built app's Dockerfile fills its image, with the line that the installation page adds. */
export async function assembleImage(app: string, image: string): Promise<void> {
  const [from, to] = blockOf('Build for production', 'dockerfile').trim().split(' ').slice(-2);
  mkdirSync(image);
  cpSync(join(app, from), join(image, to), { recursive: true });
  for (const path of COPIED) {
    cpSync(join(app, path), join(image, path), { recursive: true });
  }
  await shell(
    image,
    `tar xzf "$DIST/skeleton.tar.gz"
     yarn workspaces focus --all --production
     tar xzf "$DIST/bundle.tar.gz"`,
    { DIST: join(app, 'packages/backend/dist') },
  );
}
