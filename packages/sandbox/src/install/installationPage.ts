import { readFileSync } from 'node:fs';
import { projectPath } from '../projectPath';

const page = readFileSync(projectPath('docs/installation.md'), 'utf8');

function sectionOf(heading: string): string {
  const section = page.split(/^#{2,} /m).find(text => text.startsWith(`${heading}\n`));
  if (!section) {
    throw new Error(`The installation page has no heading "${heading}"`);
  }
  return section;
}

/** The one code block in a language under a heading of docs/installation.md. */
export function blockOf(heading: string, language: string): string {
  const blocks = [...sectionOf(heading).matchAll(/^```(\w+)\n(.*?)^```$/gms)].filter(
    block => block[1] === language,
  );
  if (blocks.length !== 1) {
    throw new Error(`"${heading}" has ${blocks.length} blocks of ${language}, not one`);
  }
  return blocks[0][2];
}

/** The version of `@backstage/create-app` that the page is written for. */
export function createAppVersion(): string {
  const version = /`@backstage\/create-app` ([\d.]*\d)/.exec(sectionOf('In a Backstage app'));
  if (!version) {
    throw new Error('The installation page names no version of @backstage/create-app');
  }
  return version[1];
}
