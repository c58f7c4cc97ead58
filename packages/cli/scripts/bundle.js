// Loading code is a large part of a command's time. So our own code is one CommonJS file, which starts several times
// faster than a tree of modules, and what few commands need is loaded when it is first used.
const {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} = require('node:fs');
const { basename, dirname, join } = require('node:path');
const { build } = require('esbuild');
const { notices } = require('./notices');
const { precompile } = require('./precompile');

const root = join(__dirname, '..');
const dist = join(root, 'dist');

const resolveFrom = (user, name) => require.resolve(name, { paths: [dirname(user)] });
const engine = require.resolve('@plumbline/engine/package.json');

/** Each gets a file of its own, which starts from this one. */
const LAZY_LIBRARIES = Object.fromEntries(
  [
    ...['diff', 'picomatch', 're2js', 'tar-stream', 'yaml'],
    ...['https-proxy-agent', 'socks-proxy-agent'],
  ].map(it => [it, resolveFrom(engine, it)]),
);
const LAZY_BUILT_INS = /^node:(https?|tls|zlib|fs\/promises|stream\/\w+)$/;

const fileOf = library => library.replace(/\W/g, '');

/** A module with no exports of its own: it inherits each from `path`, which the first use loads. */
const standInFor = path => `
  let loaded;
  const get = (_, name) => {
    if (name === '__esModule') return true;
    loaded ??= require(${JSON.stringify(path)});
    return name === 'default' && !loaded.__esModule ? loaded : loaded[name];
  };
  module.exports = Object.create(new Proxy({}, { get }));`;

const lazily = {
  name: 'lazily',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
    const filter = new RegExp(`^(${Object.keys(LAZY_LIBRARIES).join('|')})$`);
    onResolve({ filter }, ({ path, kind }) =>
      kind === 'entry-point' ? undefined : { path: `./${fileOf(path)}.js`, namespace: 'lazy' },
    );
    onResolve({ filter: LAZY_BUILT_INS }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'lazy' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ contents: standInFor(path) }));
  },
};

/** Each file is swapped in whole, the entry last, so that a command which is starting never sees half a build. */
function install(files) {
  mkdirSync(dist, { recursive: true });
  const isEntry = ({ path }) => Number(basename(path) === 'main.js');
  const entry = files.find(isEntry);
  // V8 would take the old bytecode for that of any source of the same length.
  if (!existsSync(entry.path) || !readFileSync(entry.path).equals(entry.contents)) {
    remove(name => name.endsWith('.bytecode'));
  }
  for (const { path, contents } of files.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    writeFileSync(`${path}.${process.pid}`, contents);
    renameSync(`${path}.${process.pid}`, path);
  }
  remove(name => name.endsWith('.js') && !files.some(({ path }) => basename(path) === name));
}

function remove(isUnwanted) {
  for (const name of readdirSync(dist).filter(isUnwanted)) {
    rmSync(join(dist, name), { force: true });
  }
}

build({
  absWorkingDir: root,
  entryPoints: [
    { in: 'src/main.ts', out: 'main' },
    ...Object.entries(LAZY_LIBRARIES).map(([name, entry]) => ({ in: entry, out: fileOf(name) })),
  ],
  outdir: dist,
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node24',
  minifyWhitespace: true,
  write: false,
  metafile: true,
  // Otherwise each field of a class is written twice, first as undefined. Builds make millions of small objects.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  // As the modules that it is made of are.
  banner: { js: '"use strict";' },
  plugins: [lazily],
}).then(({ outputFiles, metafile }) => {
  install([
    ...outputFiles,
    { path: join(dist, 'THIRD-PARTY-NOTICES.txt'), contents: notices(metafile, root) },
  ]);
  precompile();
});
