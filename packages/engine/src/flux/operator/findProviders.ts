import { describeRef, ObjectRef } from '@plumbline/model';
import { ExternalError } from '../../ExternalError';
import { Declaration, Declarations } from '../../render/Declaration';
import { textAt } from '../../secrets/tracked';
import { INPUT_PROVIDER } from './kinds';
import { LabelSelector, ResourceSetSpec } from './resourceSetSpec';
import { byBytes } from './template/format';

/** The providers that `inputsFrom` means, in the operator's order. Unless Git has all their inputs, it throws. */
export function findProviders(
  { namespace }: ObjectRef,
  { inputsFrom = [] }: ResourceSetSpec,
  declarations: Declarations,
): Declaration[] {
  const kind = { ...INPUT_PROVIDER, namespace };
  const providers = inputsFrom.flatMap((reference, index) => {
    const found =
      'name' in reference
        ? [declarations.find({ ...kind, name: reference.name }) ?? []].flat()
        : declarations.findAll(kind).filter(one => matches(reference.selector, one));
    if (found.length === 0) {
      throw notKnown(`spec.inputsFrom[${index}] finds no provider that the repository renders`);
    }
    return found;
  });
  const dynamic = providers.find(({ manifest }) => textAt(manifest, 'spec', 'type') !== 'Static');
  if (dynamic) {
    throw notKnown(`${describeRef(dynamic.ref)} gets its inputs from outside the repository`);
  }
  const byName = new Map(providers.map(provider => [provider.ref.name, provider]));
  return [...byName.values()].sort((a, b) => byBytes(a.ref.name, b.ref.name));
}

function notKnown(cause: string): ExternalError {
  return new ExternalError(
    'unknown-inputs',
    `${cause}, so its objects are not known. Only inline inputs and Static providers are rendered.`,
  );
}

function matches(selector: LabelSelector, { manifest }: Declaration): boolean {
  const label = (key: string) => textAt(manifest, 'metadata', 'labels', key);
  return (
    Object.entries(selector.matchLabels ?? {}).every(([key, value]) => label(key) === value) &&
    (selector.matchExpressions ?? []).every(({ key, operator, values = [] }) => {
      const holds = operator.endsWith('In')
        ? values.some(value => value === label(key))
        : label(key) !== undefined;
      return holds === (operator === 'In' || operator === 'Exists');
    })
  );
}
