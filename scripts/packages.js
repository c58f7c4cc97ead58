const { globSync, readFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

const root = join(__dirname, '..');

const readManifest = folder => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The workspaces that are not private, each with its folder from the root. */
const publicPackages = () =>
  globSync(
    readManifest(root).workspaces.map(pattern => `${pattern}/package.json`),
    { cwd: root },
  )
    .sort()
    .map(file => ({ folder: dirname(file), manifest: readManifest(join(root, dirname(file))) }))
    .filter(({ manifest }) => !manifest.private);

module.exports = { publicPackages, readManifest, root };
