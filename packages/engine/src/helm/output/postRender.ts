import { build, BuildRequest, BuiltObject, FileTree, Location } from '@plumbline/kustomize';
import { FieldPath, formatFieldPath, Problem } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { HelmReleaseSpec } from '../specs';
import { ChartObject, HelmDocument } from './documents';

const OUTPUT = '0/output.yaml';

type Options = Pick<HelmReleaseSpec, 'postRenderers'> & Pick<BuildRequest, 'limits' | 'trace'>;

/**
 * Puts documents through a release's post-renderers, each a kustomization over the one before. Flux reads them with
 * kustomize even where there is none, which decides what `yes` means and refuses an object that is there twice.
 */
export function postRender(
  documents: HelmDocument[],
  { postRenderers = [], ...options }: Options,
): (ChartObject & Pick<BuiltObject, 'explain'>)[] {
  if (documents.length === 0) {
    return [];
  }
  // One more line break would go into a text that keeps its last ones.
  const texts = documents.map(({ text }) => `---${text}${text.endsWith('\n') ? '' : '\n'}`);
  const files = new Map([
    [OUTPUT, texts.join('')],
    ['0/kustomization.yaml', 'resources: [output.yaml]'],
  ]);
  postRenderers.forEach(({ kustomize: { patches = [], images } = {} }, index) => {
    const entries = patches.map(({ patch, target }, number) => {
      files.set(`${index + 1}/${number}.yaml`, patch);
      return { path: `${number}.yaml`, target };
    });
    const kustomization = { resources: [`../${index}`], patches: entries, images };
    files.set(`${index + 1}/kustomization.yaml`, JSON.stringify(kustomization));
  });
  let line = 1;
  const starts = texts.map(text => (line += text.split('\n').length - 1));
  const templateAt = (at = 0) => documents[starts.findIndex(next => next > at)]?.template ?? '';
  const directory = String(postRenderers.length);
  const { objects, problems } = build({ ...options, tree: treeOf(files), directory });
  const error = problems.find(({ severity }) => severity === 'error');
  if (error) {
    throw failure(error, templateAt(error.line));
  }
  return objects.map(({ manifest, declaredAt, explain }) => ({
    template: templateAt('line' in declaredAt ? declaredAt.line : 0),
    manifest,
    explain,
  }));
}

/** The field of the HelmRelease that a place in a post-renderer stands for. */
export function specFieldAt(at: Location | { file?: string }): FieldPath | undefined {
  const [, stage, patch] = /^([1-9]\d*)\/(\d+)?/.exec(('file' in at && at.file) || '') ?? [];
  const field = ['spec', 'postRenderers', Number(stage) - 1, 'kustomize'];
  return stage ? [...field, ...(patch ? ['patches', Number(patch), 'patch'] : [])] : undefined;
}

function failure(problem: Problem, template: string): ProblemError {
  const field = specFieldAt(problem);
  const code = ['limit-exceeded', 'unsupported'].includes(problem.code)
    ? problem.code
    : 'chart-failed';
  const place = field ? formatFieldPath(field) : `What ${template || 'the chart'} gives`;
  return new ProblemError(code, `${place}: ${problem.message}`);
}

function treeOf(texts: Map<string, string>): FileTree {
  return {
    entry(path) {
      const text = texts.get(path);
      if (text !== undefined) {
        return { type: 'file', size: text.length };
      }
      return path === '' || texts.has(`${path}/kustomization.yaml`)
        ? { type: 'directory' }
        : undefined;
    },
    read: path => Buffer.from(texts.get(path) ?? ''),
  };
}
