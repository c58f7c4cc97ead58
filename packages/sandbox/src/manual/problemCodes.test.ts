import { globSync, readFileSync } from 'node:fs';
import { projectPath } from '../projectPath';

const SOURCES = [
  'packages/{cli,engine,kustomize}/src/**/*.ts',
  'plugins/plumbline-backend/src/**/*.ts',
];
/** A consequence has a code too. */
const NO_PROBLEMS = /\.test\.ts$|__testUtils__|consequences\/|DriftedObjects/i;

/** The ways in which the source gives a problem its code. Each captures text with the codes in quotes. */
const SPELLINGS = [
  /(?:ProblemError|ExternalError|\b(?:problem|warn|warning|refuse))\(\s*('[a-z-]+'),/g,
  /\bcode(?::| =)((?:\s*\|?\s*'[a-z-]+')+)/g,
  /\btype (?:Error|Warning)Code =([^;]+);/g,
];

const read = file => readFileSync(projectPath(file), 'utf8');

const inSource = new Set(
  globSync(SOURCES, { cwd: projectPath('.') })
    .filter(file => !NO_PROBLEMS.test(file))
    .map(read)
    .flatMap(text => SPELLINGS.flatMap(spelling => [...text.matchAll(spelling)]))
    .flatMap(([, codes]) => codes.match(/[a-z-]+/g)),
);
const onPage = new Set(read('docs/problems.md').match(/(?<=^\| `)[a-z-]+(?=`)/gm));

describe('docs/problems.md', () => {
  it('has each problem code of the source', () => {
    expect([...inSource].filter(code => !onPage.has(code))).toEqual([]);
  });

  it('has no code that the source does not give', () => {
    expect(onPage).toContain('merge-conflict');
    expect([...onPage].filter(code => !inSource.has(code))).toEqual([]);
  });
});
