// usage: node scripts/apiReports.js [--write]
// Compares each entry point's report with the declarations that tsc has written to dist-types.
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { basename, dirname, join } = require('node:path');
const { CompilerState, Extractor, ExtractorConfig } = require('@microsoft/api-extractor');
const { publicPackages, root } = require('./packages');
const { sortDeclarations } = require('./sortDeclarations');

const shouldWrite = process.argv[2] === '--write';
const libraries = publicPackages().filter(({ manifest }) => manifest.types);

const entriesOf = manifest =>
  Object.entries(manifest.exports ?? { '.': `./${manifest.types}` })
    .filter(([, file]) => /\.tsx?$/.test(file))
    .map(([mount, file]) => [mount, file.replace(/\.tsx?$/, '.d.ts')]);

/**
 * Links the declarations together as packages: in the checkout they import each other's sources, which is slow.
 * They must lie outside any node_modules, or the extractor takes each file for another package and reports only names.
 */
function install({ folder, manifest }, stage) {
  const { name, version } = manifest;
  const installed = join(stage, 'project', folder);
  const link = join(stage, 'project/node_modules', name);
  const exports = Object.fromEntries(entriesOf(manifest));
  const emitted = join(root, 'dist-types', folder);
  for (const file of fs.globSync('**/*.d.ts', { cwd: emitted })) {
    const text = sortDeclarations(fs.readFileSync(join(emitted, file), 'utf8'));
    fs.mkdirSync(dirname(join(installed, file)), { recursive: true });
    fs.writeFileSync(join(installed, file), text);
  }
  fs.writeFileSync(join(installed, 'package.json'), JSON.stringify({ name, version, exports }));
  fs.mkdirSync(dirname(link), { recursive: true });
  fs.symlinkSync(installed, link);
  return installed;
}

function configsOf(library, stage) {
  const installed = install(library, stage);
  return entriesOf(library.manifest).map(([mount, file]) =>
    ExtractorConfig.prepare({
      packageJsonFullPath: join(installed, 'package.json'),
      configObject: {
        projectFolder: installed,
        mainEntryPointFilePath: join(installed, file),
        newlineKind: 'lf',
        compiler: {
          overrideTsconfig: {
            files: [join(installed, file)],
            compilerOptions: {
              target: 'esnext',
              module: 'esnext',
              moduleResolution: 'bundler',
              types: ['node'],
              strict: true,
              skipLibCheck: true,
            },
          },
        },
        apiReport: {
          enabled: true,
          reportFileName: mount === '.' ? 'report' : `report-${basename(mount)}`,
          reportFolder: join(root, library.folder),
          reportTempFolder: join(installed, 'reports'),
          // A type that an export mentions is part of the promise. Only the plugin itself loads its worker.
          includeForgottenExports: mount !== './worker',
        },
        messages: { extractorMessageReporting: { default: { logLevel: 'none' } } },
      },
    }),
  );
}

const readReport = ({ reportTempFolder, reportConfigs }) =>
  fs.readFileSync(join(reportTempFolder, reportConfigs[0].fileName), 'utf8');

function check(stage) {
  const configs = libraries.flatMap(library => configsOf(library, stage));
  const additionalEntryPoints = configs.map(config => config.mainEntryPointFilePath);
  const compilerState = CompilerState.create(configs[0], { additionalEntryPoints });
  const results = configs.map(config =>
    Extractor.invoke(config, {
      compilerState,
      localBuild: shouldWrite,
      printApiReportDiff: !shouldWrite,
      messageCallback(message) {
        // Its own advice is to copy a file that is about to be removed.
        message.handled = /^console-(preamble|compiler|api-report-not-copied)/.test(
          message.messageId,
        );
      },
    }),
  );
  const hollow = configs.filter(config => / from '\./.test(readReport(config)));
  if (hollow.length > 0) {
    throw new Error(`The report of ${hollow[0].mainEntryPointFilePath} lacks its declarations`);
  }
  if (!shouldWrite && results.some(result => result.apiReportChanged)) {
    console.error('The public API differs from its reports. If you mean it to, run');
    console.error('  ./dev api-reports\nand commit the report*.api.md files that change.');
  }
  return results.every(result => result.succeeded);
}

const stage = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'plumbline-api-')));
try {
  fs.symlinkSync(join(root, 'node_modules'), join(stage, 'node_modules'));
  process.exitCode = check(stage) ? 0 : 1;
} finally {
  fs.rmSync(stage, { recursive: true, force: true });
}
