// usage: node scripts/pack.js FOLDER [--cli-only]
// Backstage's build leaves a dist in each package, and its prepack rewrites package.json. So both run on a copy.
// The types come from dist-types, which tsc must have written.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { basename, join, resolve } = require('node:path');
const { publicPackages, readManifest, root } = require('./packages');

const packages = publicPackages();
const cli = packages.find(({ manifest }) => manifest.bin);
const libraries = packages.filter(it => it !== cli);

const run = (program, args, cwd) => execFileSync(program, args, { cwd, stdio: ['ignore', 2, 2] });

const writeManifest = (folder, manifest) =>
  fs.writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

const without = (object, keys) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

/** Yarn would turn `workspace:^` and `workspace:*` into the same. */
function withPlainRanges(dependencies) {
  const versionOf = name => packages.find(it => it.manifest.name === name).manifest.version;
  return Object.fromEntries(
    Object.entries(dependencies).map(([name, range]) => [
      name,
      range.startsWith('workspace:')
        ? `${range.endsWith('^') ? '^' : ''}${versionOf(name)}`
        : range,
    ]),
  );
}

/** The manifest is changed before the build, since some packages import theirs. */
function copyPackage({ folder, manifest }, stage) {
  const filter = path => !['node_modules', 'dist'].includes(basename(path));
  fs.cpSync(join(root, folder), join(stage, folder), { recursive: true, filter });
  const modules = join(folder, 'node_modules');
  if (fs.existsSync(join(root, modules))) {
    fs.symlinkSync(join(root, modules), join(stage, modules));
  }
  writeManifest(join(stage, folder), {
    ...without(manifest, ['devDependencies', 'jest']),
    dependencies: manifest.dependencies && withPlainRanges(manifest.dependencies),
  });
}

function writeTarball(folder, needlessKeys, destination) {
  writeManifest(folder, without(readManifest(folder), needlessKeys));
  fs.copyFileSync(join(root, 'LICENSE'), join(folder, 'LICENSE'));
  const args = ['pack', '--loglevel=error', '--pack-destination', destination];
  const name = execFileSync('npm', args, { cwd: folder, encoding: 'utf8' }).trim();
  console.log(join(destination, name));
}

function packCli(stage, destination) {
  copyPackage(cli, stage);
  const folder = join(stage, cli.folder);
  run(process.execPath, ['scripts/bundle.js'], folder);
  // Its dependencies are in the bundle.
  writeTarball(folder, ['scripts', 'dependencies', 'backstage'], destination);
}

function packLibraries(stage, destination) {
  for (const name of ['package.json', 'tsconfig.json', 'yarn.lock', 'dist-types']) {
    fs.cpSync(join(root, name), join(stage, name), { recursive: true });
  }
  libraries.forEach(library => copyPackage(library, stage));
  const built = join(stage, 'built');
  fs.mkdirSync(built);
  const backstage = (...args) => run(join(root, 'node_modules/.bin/backstage-cli'), args, stage);
  backstage('repo', 'build');
  backstage('build-workspace', built, ...libraries.map(({ manifest }) => manifest.name));
  for (const { folder, manifest } of libraries) {
    // Of a config.d.ts that does not compile, Backstage only warns, and packs an empty schema.
    if (manifest.configSchema && !require(join(built, folder, 'config.schema.json')).properties) {
      throw new Error(`The configuration schema of ${manifest.name} did not compile`);
    }
    writeTarball(join(built, folder), ['scripts'], destination);
  }
}

const destination = resolve(process.argv[2]);
// The bundlers write the path from here to node_modules into the packages, so it is the same on every machine.
const stage = join(root, 'dist/pack');
const removeStage = () => fs.rmSync(stage, { recursive: true, force: true });
try {
  removeStage();
  fs.mkdirSync(stage, { recursive: true });
  fs.mkdirSync(destination, { recursive: true });
  if (process.argv[3] !== '--cli-only') {
    packLibraries(stage, destination);
  }
  packCli(stage, destination);
} finally {
  removeStage();
}
