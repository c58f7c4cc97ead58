import { parseYaml11, Position } from '@plumbline/kustomize';
import { isJsonObject, Json, JsonObject } from '@plumbline/model';
import { textAt } from '../../secrets/tracked';
import { Budget } from './template/Budget';
import { Output } from './template/Output';
import { TemplateError } from './template/TemplateError';

const SEPARATOR = /^---\s*(#.*)?$/;

/** An object in a template's output. */
export interface ReadObject {
  manifest: JsonObject;
  /** The document that holds it, the index of that one's first line, and the way to it in there. */
  document: { text: string; start: number; way: Position };
}

/**
 * The objects in a template's output, as the operator reads them. An entry of `resources` is one object, whatever else it
 * writes. Of several, Lists are opened, and what is no Kubernetes object is dropped.
 */
export function readObjects(
  output: Output,
  count: 'one' | 'several',
  budget: Budget,
): ReadObject[] {
  const objects = documentsOf(output.text).flatMap(({ text, start }): ReadObject[] => {
    const refuse = (message: string, offset = Math.max(text.split('\n').findIndex(isContent), 0)) =>
      Object.assign(new TemplateError(message), { line: output.lines[start + offset]?.line });
    let manifest: Json;
    try {
      manifest = parseYaml11(text);
    } catch (error) {
      const { line = 1, message } = error as { line?: number; message: string };
      const cause = message.replace(/^Line \w+: |\.$/g, '');
      throw refuse(`what it writes is not valid YAML. ${cause}`, line - 1);
    }
    budget.weigh(manifest);
    if (manifest === null) {
      return [];
    }
    if (!isJsonObject(manifest) || !textAt(manifest, 'kind')) {
      throw refuse('it writes a document without a kind');
    }
    if (count === 'several' && Array.isArray(manifest.items)) {
      return manifest.items.flatMap((item, index) =>
        isJsonObject(item)
          ? { manifest: item, document: { text, start, way: ['items', index] } }
          : [],
      );
    }
    return count === 'one' || isApplied(manifest)
      ? [{ manifest, document: { text, start, way: [] } }]
      : [];
  });
  if (count === 'one' && objects.length === 0) {
    throw new TemplateError('it writes no object');
  }
  return count === 'one' ? objects.slice(0, 1) : objects;
}

function isContent(line: string): boolean {
  return /^\s*[^\s#]/.test(line);
}

function documentsOf(stream: string): { text: string; start: number }[] {
  const lines = stream.split('\n');
  const ends = [...lines.keys()].filter(index => SEPARATOR.test(lines[index].trimEnd()));
  return [-1, ...ends].map((before, index) => ({
    start: before + 1,
    text: lines.slice(before + 1, ends[index]).join('\n') + (index < ends.length ? '\n' : ''),
  }));
}

function isApplied(manifest: JsonObject): boolean {
  const apiVersion = textAt(manifest, 'apiVersion');
  const isKustomize =
    apiVersion?.startsWith('kustomize.config.k8s.io/') &&
    textAt(manifest, 'kind')?.toLowerCase() === 'kustomization';
  return Boolean(apiVersion && textAt(manifest, 'metadata', 'name') && !isKustomize);
}
