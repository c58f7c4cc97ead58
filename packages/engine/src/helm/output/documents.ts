import { parseYaml11 } from '@plumbline/kustomize';
import { isJsonObject, JsonObject } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { Tracked } from '../../secrets/OpaqueValue';
import { textAt } from '../../secrets/tracked';

const HOOK = 'helm.sh/hook';

/** What one file of a chart gave. */
export type HelmDocument = { template: string; text: string };

/** An object, with the file that it is from, as helm names it. */
export type ChartObject = { template: string; manifest: JsonObject };

/** Splits what helm prints, or keeps as a release's manifest. */
export function documentsOf(output: string): HelmDocument[] {
  const [first, ...rest] = output.split(/^---\r?\n# Source: (.*)$/m);
  const named = rest.flatMap((template, index) =>
    index % 2 === 0 ? { template, text: rest[index + 1] } : [],
  );
  return first.trim() ? [{ template: '', text: first }, ...named] : named;
}

/** Whether a document is from the `crds` folder of a chart or a subchart. */
export function isInCrds({ template }: HelmDocument): boolean {
  return /^[^/]+(\/charts\/[^/]+)*\/crds\//.test(template);
}

/** The events on which an object is run, if it is a hook. */
export function hookEventsOf(manifest: Tracked): string[] | undefined {
  const events = textAt(manifest, 'metadata', 'annotations', HOOK);
  return events?.split(',').map(event => event.trim().toLowerCase());
}

export function isHook(document: HelmDocument): boolean {
  return document.text.includes(HOOK) && objectsIn(document).some(it => hookEventsOf(it.manifest));
}

/** The objects of a document that no post-renderer sees. */
export function objectsIn({ template, text }: HelmDocument): ChartObject[] {
  try {
    return text
      .split(/^---(?=\s|$)/m)
      .map(part => parseYaml11(part))
      .filter(isJsonObject)
      .map(manifest => ({ template, manifest }));
  } catch (error) {
    throw new ProblemError('chart-failed', `${template} is not YAML. ${(error as Error).message}`);
  }
}
