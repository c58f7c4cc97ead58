const { readdirSync, readFileSync } = require('node:fs');
const { join, resolve } = require('node:path');

const HEADING = "Plumbline's command line has these packages in it, each under its own licence.";
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)\b/i;

function noticeOf(folder) {
  const read = file => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter(file => LEGAL_FILE.test(file));
  if (files.length === 0) {
    throw new Error(`${name} has no licence file to pass on, so it cannot be bundled`);
  }
  return [`${name} ${version} (${license})`, ...files.sort().map(read)].join('\n\n');
}

/** The licences of the packages that esbuild read. The paths of its `metafile` start from `root`. */
function notices(metafile, root) {
  const folders = Object.keys(metafile.inputs).flatMap(path => PACKAGE_FOLDER.exec(path) ?? []);
  const all = [...new Set(folders)].map(folder => noticeOf(resolve(root, folder)));
  return `${[HEADING, ...new Set(all.sort())].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

module.exports = { notices };
