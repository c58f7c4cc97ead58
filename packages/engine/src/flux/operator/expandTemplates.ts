import { defaultLimits } from '@plumbline/kustomize';
import { describeRef, formatFieldPath, objectKey } from '@plumbline/model';
import { ExternalError } from '../../ExternalError';
import { ProblemError } from '../../ProblemError';
import { Declaration } from '../../render/Declaration';
import { refOf } from '../../render/objectRef';
import { placeOf } from '../../render/placeOf';
import { inheritOpacity } from '../../secrets/inheritOpacity';
import { markSecrets } from '../../secrets/markSecrets';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { listAt, opaqueParts, reveal, textAt, valueAt } from '../../secrets/tracked';
import { InputSet } from './combineInputs';
import { OPERATOR } from './kinds';
import { ReadObject, readObjects } from './readObjects';
import { ResourceSetSpec } from './resourceSetSpec';
import { Budget } from './template/Budget';
import { execute } from './template/execute';
import { goYaml } from './template/goYaml';
import { LineSource } from './template/Output';
import { parse } from './template/parse';
import { TemplateError } from './template/TemplateError';
import { TemplateField, templateOrigin } from './templateOrigin';

/** How much cheaper it is to search text for a fragment than to write it. */
const SEARCH_SPEEDUP = 16;
const DOUBT = 'fed by an input or a variable whose value is not known';

/** An object that a template made, and what it was made from. */
export interface MadeObject {
  manifest: TrackedObject;
  field: TemplateField;
  inputs?: InputSet;
  document: ReadObject['document'];
  lines: LineSource[];
}

/** The objects of a ResourceSet's templates, in the operator's order. Throws a `ProblemError`. */
export function expandTemplates(
  owner: Declaration,
  spec: ResourceSetSpec,
  inputSets: InputSet[],
): MadeObject[] {
  const steps = stepsOf(spec);
  if (spec.inputsFrom?.length && inputSets.length === 0) {
    return [];
  }
  const budget = new Budget();
  const objects = new Map<string, { made: MadeObject; step: TemplateField }>();
  for (const step of steps) {
    const fields = [
      ...listAt(owner.manifest, ...step, 'resources').map((_, at) => [...step, 'resources', at]),
      [...step, 'resourcesTemplate'],
    ];
    for (const made of fields.flatMap(field => expand(owner, field, inputSets, budget))) {
      const key = objectKey(refOf(reveal(made.manifest)));
      const first = objects.get(key) ?? { made, step };
      objects.set(key, first);
      if (first.step !== step) {
        const message = `${describeRef(refOf(made.manifest))} is made by ${formatFieldPath(first.step)} and by ${formatFieldPath(step)}. Keep it in one step.`;
        throw new ProblemError('invalid-spec', message, placeOf(owner.originOf(made.field)));
      }
    }
  }
  if (objects.size > defaultLimits.objects) {
    const message = `It makes more than ${defaultLimits.objects} objects. Split the ResourceSet.`;
    throw new ProblemError('limit-exceeded', message);
  }
  return [...objects.values()].map(({ made }) => made);
}

function stepsOf({ steps = [], ...spec }: ResourceSetSpec): TemplateField[] {
  const hasTemplates = ({ resources, resourcesTemplate }: typeof spec) =>
    resources !== undefined || resourcesTemplate !== undefined;
  if (steps.length > 0 === hasTemplates(spec) || !steps.every(hasTemplates)) {
    throw new ProblemError(
      'invalid-spec',
      'It needs resources or a resourcesTemplate, either in its spec or in each of its steps.',
    );
  }
  return steps.length > 0 ? steps.map((_, index) => ['spec', 'steps', index]) : [['spec']];
}

/** What one template makes of each input set. Without any, it is run once. */
function expand(
  owner: Declaration,
  field: TemplateField,
  inputSets: InputSet[],
  budget: Budget,
): MadeObject[] {
  const written = valueAt(owner.manifest, ...field) ?? '';
  const count = field.at(-1) === 'resourcesTemplate' ? 'several' : 'one';
  const opaque = opaqueParts(written);
  try {
    const text = count === 'one' ? goYaml(reveal(written)) : (textAt(written) ?? '');
    const template = parse(text);
    return (inputSets.length > 0 ? inputSets : [undefined]).flatMap(inputs => {
      const output = execute(template, { inputs: inputs?.values ?? {}, budget, opaque });
      const sources = [...opaque, ...output.opaque];
      const fragments = sources.flatMap(source => source.revealFragments());
      budget.spendText((fragments.length * (text.length + output.text.length)) / SEARCH_SPEEDUP);
      // What is short enough to be in the template by chance would be found in every key.
      const inKeys = [...output.opaque].filter(source =>
        source.revealFragments().every(fragment => !text.includes(fragment)),
      );
      return readObjects(output, count, budget)
        .filter(({ manifest }) => (count === 'one' && !inputs) || !isExcluded(manifest))
        .map(({ manifest, document }) => ({
          manifest: inheritOpacity(markSecrets(manifest, []), sources, { doubt: DOUBT, inKeys }),
          field,
          inputs,
          document,
          lines: output.lines,
        }));
    });
  } catch (error) {
    if (!(error instanceof TemplateError)) {
      throw error;
    }
    const Failure = error.code === 'unknown-inputs' ? ExternalError : ProblemError;
    const place = placeOf(templateOrigin(owner, field, error.line));
    throw new Failure(error.code, `${formatFieldPath(field)}: ${error.message}.`, place);
  }
}

function isExcluded(manifest: TrackedObject): boolean {
  return textAt(manifest, 'metadata', 'annotations', `${OPERATOR}/reconcile`) === 'disabled';
}
