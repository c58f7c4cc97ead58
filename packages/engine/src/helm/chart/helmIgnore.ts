import { goGlob } from '../../flux/glob';
import { ProblemError } from '../../ProblemError';

const ALWAYS = 'templates/.?*';

/** Whether a `.helmignore` leaves out a path. Unlike in Git, a rule with `!` leaves out all that it does not match. */
export function helmIgnore(text: string): (path: string, isFolder: boolean) => boolean {
  const rules = [...text.split('\n'), ALWAYS]
    .map(line => line.trim())
    .filter(line => line !== '' && !line.startsWith('#'))
    .map(ruleOf);
  return (path, isFolder) => rules.some(rule => rule(path.split('/'), isFolder));
}

function ruleOf(line: string): (segments: string[], isFolder: boolean) => boolean {
  if (line.includes('**')) {
    throw new ProblemError('invalid-chart', "Helm refuses ** in a chart's .helmignore. Remove it.");
  }
  const pattern = line.replace(/^!|\/$/g, '');
  const globs = pattern.replace(/^\//, '').split('/').map(goGlob);
  return (segments, isFolder) => {
    const judged = pattern.includes('/') ? segments : segments.slice(-1);
    const matches =
      (isFolder || !line.endsWith('/')) &&
      judged.length === globs.length &&
      globs.every((glob, index) => glob(judged[index]));
    return matches !== line.startsWith('!');
  };
}
