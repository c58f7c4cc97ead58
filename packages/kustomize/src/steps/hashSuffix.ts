import { hash } from 'node:crypto';
import { BuildError } from '../BuildError';
import { goJson } from '../yaml/goJson';
import { derived, setMetadataText } from '../resources/metadata';
import { isEnabled, rememberId } from '../resources/notes';
import { Resource, Step } from '../resources/Resource';
import { child } from '../yaml/inspect';
import { NodeMap, Scalar } from '../yaml/nodes';
import { toJson } from '../yaml/toJson';

/** Hex digits that could spell words are swapped. */
const SWAPS: Record<string, string> = { '0': 'g', '1': 'h', '3': 'k', a: 'm', e: 't' };

/** Appends a hash of its content to the name of each generated object that asks for one. */
export const addHashSuffixes: Step = resources =>
  resources.map(resource => {
    if (!isEnabled(resource.root, 'needsHashSuffix')) {
      return resource;
    }
    const { id, facts } = resource;
    const cause = { by: 'nameSuffixHash', at: facts.declaredAt };
    const name = `${id.name}-${resource.examine(() => hashOf(resource))}`;
    return resource
      .edit(undefined, root => rememberId(root, id))
      .edit(cause, root =>
        setMetadataText(root, 'name', derived(child(root.get('metadata'), 'name'), name)),
      )
      .withFacts({ unhashedName: facts.unhashedName ?? id.name });
  });

function hashOf({ root, id: { kind } }: Resource): string {
  if (kind !== 'ConfigMap' && kind !== 'Secret') {
    const message =
      'A generated object was given another kind, and its hash suffix cannot be reproduced. Set disableNameSuffixHash.';
    throw new BuildError('unsupported', message);
  }
  const content = (key: string) => {
    const node = root.get(key) ?? new Scalar('', 'str');
    if (node instanceof Scalar) {
      return node.text;
    }
    return node instanceof NodeMap ? toJson(node, { floats: true }) : null;
  };
  const extra = kind === 'Secret' ? 'stringData' : 'binaryData';
  const hashed = {
    kind,
    // kustomize means to hash the name, but looks for it in the wrong place.
    name: '',
    data: content('data'),
    ...(kind === 'Secret' && { type: content('type') }),
    ...(typeof content(extra) !== 'string' && { [extra]: content(extra) }),
  };
  const digest = hash('sha256', goJson(hashed));
  return digest.slice(0, 10).replace(/[013ae]/g, digit => SWAPS[digit]);
}
