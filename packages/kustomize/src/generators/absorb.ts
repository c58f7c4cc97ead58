import { BuildError } from '../BuildError';
import { sameId } from '../resources/ids';
import { asString, editMetadata, readStringMap, writeStringMap } from '../resources/metadata';
import { annotation, isNote, NOTE_KEYS } from '../resources/notes';
import { Resource } from '../resources/Resource';
import { describeLocation } from '../session/problems';
import { ORIGIN } from '../target/buildMetadata';
import { Fields } from '../yaml/Fields';
import { child, isNull } from '../yaml/inspect';
import { Node, NodeMap, Scalar } from '../yaml/nodes';
import { setField } from '../yaml/write';
import { Generated } from './generate';

/** The objects that a generated one would merge into or replace. */
export function findNamesakes(resources: readonly Resource[], { resource }: Generated): Resource[] {
  return resources.filter(other => other.wasEver(id => sameId(id, resource.id)));
}

/** Whether a generator builds on an object that is there already. */
export function buildsOnAnother({ behavior }: Generated): boolean {
  return behavior === 'merge' || behavior === 'replace';
}

/** Adds a generated object to the others, or lets it take the place of the one that it merges into or replaces. */
export function absorb(resources: readonly Resource[], generated: Generated): readonly Resource[] {
  const { resource, behavior, cause } = generated;
  const [old, another] = findNamesakes(resources, generated);
  const refuse = (message: string) => {
    throw new BuildError('generator-failed', `${resource.describe()} ${message}`, cause.at);
  };
  if (!old) {
    return buildsOnAnother(generated)
      ? refuse(
          `is not in the build, so there is nothing to ${behavior}. Check the name and the namespace, or remove behavior.`,
        )
      : [...resources, resource];
  }
  if (another || old.id.kind !== resource.id.kind) {
    refuse(
      'does not name exactly one object of the build. Use the name that the one you mean has now.',
    );
  }
  if (!buildsOnAnother(generated)) {
    refuse(
      `already comes from ${describeLocation(old.facts.declaredAt)}. Set behavior to merge or replace.`,
    );
  }
  const merged = old.edit(cause, root => combine(root, resource.root, behavior === 'merge'));
  const facts = behavior === 'replace' ? { declaredAt: cause.at, via: resource.facts.via } : {};
  return resources.with(resources.indexOf(old), merged.withFacts(facts));
}

/** Of the old object, only the name, labels, annotations and, for a merge, the data are left. */
function combine(old: NodeMap, fresh: NodeMap, mergesData: boolean): NodeMap {
  const isKeptFromOld = (key: string) =>
    isNote(key) || (key === ORIGIN && mergesData && annotation(old, key));
  const annotations = Fields.of([
    ...readStringMap(old, 'annotations'),
    ...[...readStringMap(fresh, 'annotations')].filter(([key]) => !isKeptFromOld(key)),
  ]).filter((_, key) => key !== NOTE_KEYS.needsHashSuffix || Boolean(annotation(fresh, key)));
  const labels = Fields.of([...readStringMap(old, 'labels'), ...readStringMap(fresh, 'labels')]);
  let root = writeStringMap(writeStringMap(fresh, 'labels', labels), 'annotations', annotations);
  root = editMetadata(root, metadata =>
    ['name', 'namespace'].reduce((result, key) => {
      const kept = child(old.get('metadata'), key);
      return kept instanceof Scalar && !isNull(kept) && kept.text !== ''
        ? setField(result, key, kept.respelled(kept.text, 'none', 'plain'))
        : result.with(key, undefined);
    }, metadata),
  );
  return (mergesData ? ['data', 'binaryData'] : []).reduce((result, key) => {
    const fields = Fields.of([...dataOf(old.get(key)), ...dataOf(fresh.get(key))]);
    return result.with(key, fields.size > 0 ? new NodeMap(fields) : undefined);
  }, root);
}

function dataOf(data: Node | undefined): [string, Node][] {
  const blanked = (value: Node) =>
    value instanceof Scalar && isNull(value) ? value.respelled('', 'str', 'plain') : value;
  return data instanceof NodeMap
    ? [...data.fields].map(([key, value]) => [key, asString(blanked(value))])
    : [];
}
