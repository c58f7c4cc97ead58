import { Origin } from '@plumbline/model';
import { Declaration } from '../../render/Declaration';
import { textAt, valueAt } from '../../secrets/tracked';

/** The way to an entry of `resources`, or to a `resourcesTemplate`, in a ResourceSet. */
export type TemplateField = readonly (string | number)[];

/** Where a template is or, for a `resourcesTemplate`, one of its lines. The text of a block starts below its key. */
export function templateOrigin(
  owner: Declaration,
  field: TemplateField,
  line?: number,
): Origin | undefined {
  const origin = owner.originOf(field);
  const isBlock = textAt(valueAt(owner.manifest, ...field))?.includes('\n');
  return origin && isBlock && line ? { ...origin, line: origin.line + line } : origin;
}
