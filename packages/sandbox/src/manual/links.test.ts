import { existsSync, globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { parse } from 'yaml';
import { projectPath } from '../projectPath';

const find = patterns => globSync(patterns, { cwd: projectPath('.') }).sort();
const read = file => readFileSync(projectPath(file), 'utf8');

const MANUAL = find('docs/*.md');
const PAGES = new Map(
  [...MANUAL, ...find(['*.md', '{packages,plugins}/*/README.md'])].map(file => [
    file,
    new MarkdownIt().parse(read(file), {}),
  ]),
);

function linksOf(file) {
  return PAGES.get(file)
    .flatMap(token => token.children ?? [])
    .flatMap(token => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter(link => !/^[a-z]+:/.test(link));
}

/** GitHub keeps each space as a hyphen, and MkDocs joins them. A link must work in both. */
function anchorsOf(file) {
  return (PAGES.get(file) ?? [])
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ children }) => children.map(({ content }) => content).join(''))
    .map(text =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
    .filter(anchor => !anchor.includes('--'));
}

function resolves(file, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(file), path) : file;
  return (
    existsSync(projectPath(target)) &&
    (anchor === undefined || anchorsOf(target).includes(anchor)) &&
    // TechDocs has no file from outside docs.
    (!MANUAL.includes(file) || target.startsWith('docs/'))
  );
}

describe('the manual', () => {
  it('has no link to a file or a heading that is not there', () => {
    const broken = [...PAGES.keys()].flatMap(file =>
      linksOf(file).flatMap(link => (resolves(file, link) ? [] : `${file}: ${link}`)),
    );
    expect(broken).toEqual([]);
  });

  it.each([
    ['README.md', () => linksOf('README.md')],
    ['docs/index.md', () => linksOf('docs/index.md')],
    ['mkdocs.yml', () => JSON.stringify(parse(read('mkdocs.yml')).nav).match(/[\w-]+\.md/g)],
  ])('has each of its pages listed in %s', (_, links) => {
    const listed = links().filter(link => link.endsWith('.md') && link !== 'CONTRIBUTING.md');
    expect(new Set(['index.md', ...listed.map(link => basename(link))])).toEqual(
      new Set(MANUAL.map(file => basename(file))),
    );
  });

  it('names no file or folder of the source that is not there', () => {
    const missing = [...PAGES.keys()].flatMap(file =>
      [...read(file).matchAll(/`((?:packages|plugins|examples|deploy|scripts)\/[\w./-]+)`/g)]
        // These are files of the reader's own app.
        .filter(([, path]) => file !== 'docs/installation.md' && !existsSync(projectPath(path)))
        .map(([, path]) => `${file}: ${path}`),
    );
    expect(missing).toEqual([]);
  });
});
