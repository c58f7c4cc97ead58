import { BuildError } from '../BuildError';
import { Schema } from '../schema/Schema';
import { Session } from '../session/Session';
import { Fields } from '../yaml/Fields';
import { child, describeNode, isEmpty, isNull, spelling, textOf } from '../yaml/inspect';
import { Lineage, Node, NodeList, NodeMap, Scalar } from '../yaml/nodes';
import { overwrite, quotedIfAmbiguous, withFlow } from '../yaml/write';
import { losesNamesakes, mergeKeyedLists } from './keyedLists';
import { hasSchemaComment } from './schemaComments';

type Directive = 'merge' | 'replace' | 'delete';

const DIRECTIVE = '$patch';

/** The outcome of merging one value. */
export interface Merged {
  /** Absent when the value is removed. */
  value?: Node;
  /** Whether the target's own map was changed, and not replaced by the patch's. */
  inPlace?: boolean;
}

/**
 * A strategic merge, as kustomize does it. It visits all of the target, whatever the patch names: so any patch drops a
 * blank `key:`, and leaves one of two list items that have the same key.
 */
export class MergePatch {
  /** For each node that was removed, the node of the patch that removed it. */
  readonly removals = new Map<Node, Node>();
  /** The list items of the patch that say `$patch: delete`, and whether the target had each. */
  readonly deletions: { item: Lineage; isFound: boolean }[] = [];
  /** The lists of the target that lost items for having the same keys as others. */
  readonly collapsed: { list: string; keys: readonly string[] }[] = [];

  constructor(private readonly session: Session) {}

  merge(target: Node | undefined, patch: Node | undefined, known?: Schema, name = ''): Merged {
    const sample = isNull(target) ? patch : target;
    if (!sample || isNull(sample)) {
      return { value: !patch && spelling(target) !== '' ? target : undefined };
    }
    if (patch && !isNull(patch) && patch.constructor !== sample.constructor) {
      const message = `The patch has ${describeNode(patch)} where the object has ${describeNode(sample)}. Make them agree.`;
      throw new BuildError('patch-failed', message, patch.line);
    }
    if (patch && (known || target)) {
      refuseSchemaComment(target, patch);
    }
    let merged: Merged = { value: patch ?? target };
    if (patch && isNull(patch)) {
      merged = {};
    } else if (sample instanceof NodeMap) {
      const schema = known ?? this.#schemaOf(target) ?? this.#schemaOf(patch);
      merged = this.#mergeMaps(only(NodeMap, target), only(NodeMap, patch), schema);
    } else if (sample instanceof NodeList && known?.merged) {
      merged = {
        value: this.#mergeLists(only(NodeList, target), only(NodeList, patch), known, name),
      };
    }
    if (known && !patch && merged.value !== target) {
      refuseSchemaComment(target, patch);
    }
    if (target && patch && !merged.value) {
      this.removals.set(target, patch);
    }
    return merged;
  }

  /** An object of a known kind has its schema even where it sits inside a custom resource. */
  #schemaOf(node: Node | undefined): Schema | undefined {
    const kind = textOf(child(node, 'kind'));
    const apiVersion = kind && textOf(child(node, 'apiVersion'));
    return apiVersion ? this.session.schemas.ofKind(apiVersion, kind) : undefined;
  }

  #mergeMaps(target: NodeMap | undefined, written: NodeMap | undefined, schema?: Schema): Merged {
    const named = written?.get(DIRECTIVE);
    // In a map that the target lacks, kustomize takes an unknown directive for data.
    const directive = named && (target ? requireDirective(named) : directiveOf(named));
    if (directive === 'delete') {
      return {};
    }
    const patch = directive ? written?.with(DIRECTIVE, undefined) : written;
    const inPlace = target !== undefined && target !== written && directive !== 'replace';
    // What the patch brings in is merged with itself, which clears it of nulls and directives.
    const base = (inPlace ? target : patch) as NodeMap;
    const styled = patch && isEmpty(base) ? withFlow(base, patch.flow) : base;
    return { value: this.#mergeFields(styled, patch, schema), inPlace };
  }

  #mergeFields(base: NodeMap, patch: NodeMap | undefined, schema?: Schema): NodeMap {
    // The order decides between twins, of which the one that is written last wins.
    const keys = patch ? keysOfBoth(base, patch).sort() : base.fields.keys();
    let fields: Fields | undefined;
    let removed: Set<string> | undefined;
    for (const key of keys) {
      if (key === '') {
        throw new BuildError('patch-failed', 'A map has an empty key, which no patch gets past.');
      }
      const old = base.get(key);
      const change = patch?.get(key);
      const value =
        old instanceof Scalar && !change
          ? unpatched(old)
          : this.merge(old, change, this.session.schemas.inside(schema, key), key).value;
      const result = value && settle(old, value, change !== undefined && change !== old);
      if (result !== old) {
        fields ??= base.fields.copy();
        if (result) {
          fields.set(key, result);
        } else {
          (removed ??= new Set()).add(key);
        }
      }
    }
    fields = removed ? fields?.filter((_, key) => !removed.has(key)) : fields;
    const quoted =
      patch?.odd?.quoted && new Map([...patch.odd.quoted].filter(([key]) => !base.get(key)));
    const odd = quoted
      ? { ...base.odd, quoted: new Map([...(base.odd?.quoted ?? []), ...quoted]) }
      : base.odd;
    return fields ? new NodeMap(fields, base.flow, base.lineage, odd) : base;
  }

  #mergeLists(
    target: NodeList | undefined,
    written: NodeList | undefined,
    schema: Schema,
    name: string,
  ) {
    const marker = target && written?.items.find(item => child(item, DIRECTIVE));
    const named = marker instanceof NodeMap && marker.fields.size === 1 && marker.get(DIRECTIVE);
    const directive = named && requireDirective(named);
    if (directive === 'delete') {
      return undefined;
    }
    const isContent = (item: Node) =>
      !isEmpty(item) && spelling(child(item, DIRECTIVE)) !== directive;
    const patch = directive ? written?.withItems(written.items.filter(isContent)) : written;
    const base = (
      target && target !== written && directive !== 'replace' ? target : patch
    ) as NodeList;
    const itemSchema = this.session.schemas.inside(schema, 0);
    const { keys = [] } = schema;
    const items = mergeKeyedLists(base, patch, keys, (item, change) => {
      this.session.budget.tick();
      if (change && spelling(child(change, DIRECTIVE)) === 'delete') {
        this.deletions.push({ item: change.lineage, isFound: Boolean(item) && item !== change });
      }
      return this.merge(item, change, itemSchema);
    });
    if (losesNamesakes(base.items, items, keys)) {
      this.collapsed.push({ list: name, keys });
    }
    return base.withItems(items);
  }
}

/** A blank `key:` goes, although no patch names it. */
function unpatched(scalar: Scalar): Scalar | undefined {
  return isNull(scalar) && scalar.text === '' ? undefined : scalar;
}

function keysOfBoth(one: NodeMap, other: NodeMap): string[] {
  const keys = one.fields.keys();
  other.fields.forEach((_, key) => one.fields.has(key) || keys.push(key));
  return keys;
}

function refuseSchemaComment(target: Node | undefined, patch: Node | undefined): void {
  const node = [target, patch].find(hasSchemaComment);
  if (node) {
    const message = `A comment that holds JSON is on or above line ${node.line} of the ${node === patch ? 'patch' : 'object'}, and kustomize may merge by it as a schema. Remove it. Merge keys can go in the file that openapi names.`;
    throw new BuildError('unsupported', message, patch?.line);
  }
}

function only<T extends Node>(type: new () => T, node: Node | undefined): T | undefined {
  return node instanceof type ? node : undefined;
}

/** A merged value as it goes into its map. An empty map or list takes the patch's style, all else keeps its own. */
function settle(old: Node | undefined, value: Node, isPatched: boolean): Node {
  if (!old || !isPatched) {
    return quotedIfAmbiguous(value);
  }
  return isEmpty(old) && !(old instanceof Scalar) ? value : overwrite(old, value);
}

function directiveOf(node: Node): Directive | undefined {
  return (['merge', 'replace', 'delete'] as const).find(name => name === spelling(node));
}

function requireDirective(node: Node): Directive {
  const directive = directiveOf(node);
  if (!directive) {
    throw new BuildError('patch-failed', '$patch must be merge, replace or delete.', node.line);
  }
  return directive;
}
