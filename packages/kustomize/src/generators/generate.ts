import { isUtf8 } from 'node:buffer';
import { BuildError } from '../BuildError';
import { Place } from '../config/Place';
import { GeneratorEntry, GeneratorOptions } from '../config/settings';
import type { Location } from '../contract';
import { editMetadata, setMetadataText } from '../resources/metadata';
import { NOTE_KEYS, withAnnotations } from '../resources/notes';
import { Resource } from '../resources/Resource';
import { Scope } from '../session/Session';
import { Cause } from '../trace/explain';
import { Fields } from '../yaml/Fields';
import { Node, NodeMap, Scalar } from '../yaml/nodes';
import { quotedIfAmbiguous, stringNode } from '../yaml/write';
import { Pair, readPairs } from './readPairs';

/** What a generator made, and how it may go into the build. */
export interface Generated {
  resource: Resource;
  cause: Cause;
  behavior?: string;
}

/** One entry of a generator. */
interface Recipe {
  kind: 'ConfigMap' | 'Secret';
  entry: GeneratorEntry;
  place: Place;
  by: string;
  /** The kustomization's `generatorOptions`. */
  shared?: readonly [GeneratorOptions | undefined, Place];
}

const BASE64_LINE = 70;

/** Makes a ConfigMap or a Secret. */
export function generate(scope: Scope, { kind, entry, place, by, shared }: Recipe): Generated {
  const { session } = scope;
  const { name, namespace, behavior } = entry;
  if (!name) {
    throw new BuildError('generator-failed', 'A generator needs a name.', place.location);
  }
  const origins = new Map<Node, Location>();
  const text = (value: string, at: Location, style = stringNode(value).style) => {
    const node = quotedIfAmbiguous(new Scalar(value, 'str', style));
    origins.set((node as Scalar).lineage, at);
    return node;
  };
  const cause: Cause = {
    by,
    at: place.location,
    locate: node => (node instanceof Scalar ? origins.get(node.lineage) : undefined),
  };

  const layers = [shared ?? [undefined, place], [entry.options, place.at('options')]] as const;
  const isOn = (option: 'immutable' | 'disableNameSuffixHash') =>
    layers.some(([options]) => options?.[option]);
  const entriesOf = (map: 'labels' | 'annotations') =>
    layers.flatMap(([options, at]) =>
      Object.entries(options?.[map] ?? {}).map(
        ([key, value]) => [key, text(value, at.at(map).at(key).location, 'single')] as const,
      ),
    );

  const pairs = readPairs(scope, entry, place, kind === 'Secret');
  const dataOf = (some: Pair[], encode: (value: Buffer) => string) =>
    new NodeMap(Fields.of(some.map(({ key, value, at }) => [key, text(encode(value), at)])));
  const fields = new Fields().set('apiVersion', stringNode('v1')).set('kind', stringNode(kind));
  if (kind === 'Secret') {
    fields.set('type', text(entry.type || 'Opaque', place.at('type').location));
    fields.set('data', dataOf(pairs, base64));
  } else {
    Map.groupBy(pairs, ({ value }) => (isUtf8(value) ? 'data' : 'binaryData')).forEach(
      (some, field) => fields.set(field, dataOf(some, field === 'data' ? String : base64)),
    );
  }
  if (isOn('immutable')) {
    fields.set('immutable', new Scalar('true', 'bool'));
  }

  let root = setMetadataText(
    new NodeMap(fields),
    'name',
    text(name, place.at('name').location) as Scalar,
  );
  if (namespace) {
    root = setMetadataText(
      root,
      'namespace',
      text(namespace, place.at('namespace').location) as Scalar,
    );
  }
  const labels = Fields.of(entriesOf('labels'));
  root = editMetadata(root, metadata =>
    metadata.with('labels', labels.size ? new NodeMap(labels) : undefined),
  );
  root = withAnnotations(root, [
    ...entriesOf('annotations'),
    ...(isOn('disableNameSuffixHash')
      ? []
      : [[NOTE_KEYS.needsHashSuffix, stringNode('enabled')] as const]),
    [NOTE_KEYS.generatorBehavior, stringNode(behavior || 'unspecified')],
  ]);
  session.budget.spend('objects', 1);
  session.budget.spend('values', root.size);
  const facts = { session, declaredAt: cause.at, source: () => cause.at };
  return { resource: Resource.declare(root, facts, cause), cause, behavior };
}

/** Text that fills a line is wrapped, and then ends with a line break. */
function base64(bytes: Buffer): string {
  const text = bytes.toString('base64');
  return text.length < BASE64_LINE
    ? text
    : text.replace(new RegExp(`.{1,${BASE64_LINE}}`, 'g'), '$&\n');
}
