import type { FieldPath } from '@plumbline/model';
import { BuildError } from '../BuildError';
import { Kustomization } from '../config/loadKustomization';
import type { BuiltObject, Position } from '../contract';
import { readStringMap, writeStringMap } from '../resources/metadata';
import { isNote } from '../resources/notes';
import { inOrder, Resource, Step } from '../resources/Resource';
import { addEntries, OWN_LABELS } from '../steps/entries';
import { addHashSuffixes } from '../steps/hashSuffix';
import { dropLocalConfig } from '../steps/localConfig';
import { followRenames } from '../steps/nameReferences';
import { resolveVars } from '../steps/resolveVars';
import { sortOrder } from '../steps/sortOrder';
import { explain } from '../trace/explain';
import { Scalar } from '../yaml/nodes';
import { ORIGIN, TRANSFORMATIONS } from './buildMetadata';
import { Accumulated } from './Layer';

const MANAGED_BY = { 'app.kubernetes.io/managed-by': 'kustomize-v5.8.1' };
/** JSON leaves these as they are, and the YAML reader that makes the output from it trips over them. */
const UNPRINTABLE = /[\x7f-\x9f\ufffe\uffff]/;

/** What happens once, to the objects of the whole build. */
export function finish(
  { resources, config, vars }: Accumulated,
  { settings, place }: Kustomization,
): BuiltObject[] {
  const wants = (option: string) => settings.buildMetadata?.includes(option) ?? false;
  const isShown = (key: string) =>
    !isNote(key) &&
    (key !== ORIGIN || wants('originAnnotations')) &&
    (key !== TRANSFORMATIONS || wants('transformerAnnotations'));
  const steps: Step[] = [
    addHashSuffixes,
    followRenames(config.nameReference),
    resolveVars(vars, config.varReference),
    dropLocalConfig,
    sortOrder(settings.sortOptions, place.at('sortOptions')),
  ];
  if (wants('managedByLabel')) {
    steps.push(addEntries(MANAGED_BY, [OWN_LABELS], place.at('buildMetadata'), 'buildMetadata'));
  }
  return inOrder(steps)(resources)
    .map(resource =>
      resource.edit(undefined, root => {
        const shown = readStringMap(root, 'annotations').filter((_, key) => isShown(key));
        return writeStringMap(root, 'annotations', shown);
      }),
    )
    .map(toOutput);
}

function toOutput(resource: Resource): BuiltObject {
  const { history, facts } = resource;
  const secretCopies: Position[] = [];
  const manifest = resource.toJson((scalar, position) => {
    requirePrintable(scalar);
    if (scalar.marks.secret) {
      secretCopies.push([...position]);
    }
  });
  return {
    manifest,
    declaredAt: facts.declaredAt,
    secretCopies,
    ...(facts.unhashedName !== undefined && { unhashedName: facts.unhashedName }),
    ...(history && { explain: (field: FieldPath) => explain(history, field) }),
  };
}

function requirePrintable({ text }: Scalar): void {
  if (UNPRINTABLE.test(text)) {
    const code = UNPRINTABLE.test(text.replaceAll('\x85', '')) ? 'invalid-resource' : 'unsupported';
    throw new BuildError(
      code,
      'The value has a control character that kustomize cannot print. Remove it.',
    );
  }
}
