import { goGlob } from '../glob';

const ALWAYS = ['.git/', '.gitignore', '.gitmodules', '.gitattributes'];
const UNLESS_THE_USER_HAS_ANY = [
  ...['jpg', 'jpeg', 'gif', 'png', 'wmv', 'flv', 'tar.gz', 'zip'].map(
    extension => `*.${extension}`,
  ),
  ...[
    '.github/',
    '.circleci/',
    '.travis.yml',
    '.gitlab-ci.yml',
    'appveyor.yml',
    '.drone.yml',
    'cloudbuild.yaml',
  ],
  ...['codeship-services.yml', 'codeship-steps.yml', '.goreleaser.yml', '.sops.yaml', '.flux.yaml'],
];

/** Most paths hold the text of none of those, which is quicker to see than to try each. */
const MAY_BE_BUILT_IN = new RegExp(
  [...ALWAYS, ...UNLESS_THE_USER_HAS_ANY]
    .map(pattern => pattern.replace(/[*/]/g, '').replaceAll('.', '\\.'))
    .join('|'),
);

/** The patterns of one `.sourceignore` or `spec.ignore`, which apply below `directory`. */
interface IgnoreText {
  directory: string;
  text: string;
}

/** How many segments of a path a pattern takes, or 0 when it does not match. What lies below a match matches too. */
type Reach = (segments: string[]) => number;

/** A pattern without a slash finds its name at any depth. */
function nameReach(pattern: string): Reach {
  const matches = goGlob(pattern);
  return segments => segments.findIndex(matches) + 1;
}

/** Unlike Git's, Flux's `**` settles for the first segment that fits, and never tries a later one. */
function pathReach(parts: string[]): Reach {
  const steps = parts.flatMap((part, index) =>
    part === '' || part === '**'
      ? []
      : [
          {
            skips: parts[index - 1] === '**',
            matches: part.includes('**') ? () => false : goGlob(part),
          },
        ],
  );
  return segments => {
    let taken = 0;
    for (const { skips, matches } of steps) {
      const found = segments.slice(taken, skips ? undefined : taken + 1).findIndex(matches);
      if (found < 0) {
        return 0;
      }
      taken += found + 1;
    }
    return taken;
  };
}

function parseRule(line: string, directory: string) {
  const keeps = line.startsWith('!');
  const written = keeps ? line.slice(1) : line;
  const trimmed = written.endsWith('\\ ') ? written : written.replace(/(?<! ) +$/, '');
  const onlyDirectories = trimmed.endsWith('/');
  const parts = (onlyDirectories ? trimmed.slice(0, -1) : trimmed).split('/');
  const reach = parts.length === 1 ? nameReach(parts[0]) : pathReach(parts);
  const depth = directory === '' ? 0 : directory.split('/').length;
  return {
    keeps,
    matches(path: string, segments: string[], isDirectory: boolean): boolean {
      if (depth > 0 && !path.startsWith(`${directory}/`)) {
        return false;
      }
      const taken = reach(depth > 0 ? segments.slice(depth) : segments);
      return taken > 0 && (!onlyDirectories || isDirectory || depth + taken < segments.length);
    },
  };
}

/** Whether source-controller leaves a path out of an artifact. Each path is judged on its own; the last match wins. */
export function ignoreRules(texts: IgnoreText[]): (path: string, isDirectory: boolean) => boolean {
  const users = texts.flatMap(({ directory, text }) =>
    text
      .split(/\r?\n/)
      .filter(line => !line.startsWith('#') && line.trim() !== '')
      .map(line => parseRule(line, directory)),
  );
  const builtIn = users.length > 0 ? ALWAYS : [...ALWAYS, ...UNLESS_THE_USER_HAS_ANY];
  const all = [...builtIn.map(line => parseRule(line, '')), ...users];
  return (path, isDirectory) => {
    const rules = MAY_BE_BUILT_IN.test(path) ? all : users;
    if (rules.length === 0) {
      return false;
    }
    const segments = path.split('/');
    return rules.findLast(rule => rule.matches(path, segments, isDirectory))?.keeps === false;
  };
}
