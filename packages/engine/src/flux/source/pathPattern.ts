import { RE2JS } from 're2js';
import { ArtifactSpec } from '../specs';
import { Artifact, pathsBelow } from './Artifact';

const CAPTURE = /\{([A-Za-z_]\w*)\}/g;
const LABEL_KEY = /^[a-z\d](\w{0,61}[a-z\d])?$/i;
const LABEL_VALUE = /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/;
const OBJECT_NAME = /^(?=.{1,253}$)[a-z\d]([a-z\d-]*[a-z\d])?(\.[a-z\d]([a-z\d-]*[a-z\d])?)*$/;

/** Matches what a text with `{captures}` can become. */
export function patternOf(template: string): RE2JS {
  const literals = template.split(CAPTURE).filter((_, index) => index % 2 === 0);
  return RE2JS.compile(literals.map(text => RE2JS.quote(text)).join('([^/]+)'));
}

/** An ArtifactGenerator's artifacts, once for each folder of `source` that fits. `refuse` is given what Flux refuses. */
export function expandPathPattern(
  { pattern, source }: { pattern: string; source: Artifact },
  templates: ArtifactSpec[],
  refuse: (fault: string) => never,
): ArtifactSpec[] {
  const names = [...pattern.matchAll(CAPTURE)].map(([, name]) => name);
  if (new Set(names).size < names.length || !names.every(name => LABEL_KEY.test(name))) {
    refuse('has a capture whose name is repeated, or is no label key. Rename it');
  }
  const fill = (template: string, values: string[]) =>
    template.replace(/\{[^{}]*\}|[{}]/g, capture =>
      names.includes(capture.slice(1, -1))
        ? values[names.indexOf(capture.slice(1, -1))]
        : refuse(`defines no ${capture}, which "${template}" uses. Write captures as {name}`),
    );
  fill(pattern, names);
  const fits = patternOf(pattern);
  const folders = new Map<string, string>();
  return pathsBelow(source, '').flatMap(folder => {
    const match = fits.matcher(folder);
    if (source.entry(folder)?.type !== 'directory' || !match.matches()) {
      return [];
    }
    const values = names.map((_, index) => match.group(index + 1) ?? '');
    const labels = values.map(value => value.toLowerCase());
    return templates.map(template => {
      const name = fill(template.name, labels);
      if (!labels.every(label => LABEL_VALUE.test(label)) || !OBJECT_NAME.test(name)) {
        refuse(`finds the folder ${folder}, which gives no valid name and labels. Rename it`);
      }
      if (folders.has(name)) {
        refuse(`gives ${folders.get(name)} and ${folder} the same name, ${name}. Rename one`);
      }
      folders.set(name, folder);
      const copy = template.copy.map(operation => ({
        ...operation,
        from: fill(operation.from, values),
        to: fill(operation.to, values),
      }));
      return { ...template, name, copy };
    });
  });
}
