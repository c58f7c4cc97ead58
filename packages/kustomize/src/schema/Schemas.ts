import { getOwn } from '@plumbline/model';
import {
  builtInDefinition,
  builtInSchema,
  isBuiltIn,
  isBuiltInClusterScoped,
} from './kustomizeView';
import { descend, Schema, SchemaTable } from './Schema';

/** Whether kustomize knows each kind seen so far, by API version, to be cluster-scoped. Only built-in kinds get in. */
const builtInScopes = new Map<string, Map<string, boolean>>();

/**
 * What one build knows of kinds. The first kustomization with `openapi` decides it for the rest of the build.
 * A custom schema takes the place of the built-in one, unless kustomize has had a reason to load that before.
 */
export class Schemas {
  #isChosen = false;
  #custom?: SchemaTable;
  #builtIn: 'unused' | 'wanted' | 'loaded' = 'unused';

  get isChosen(): boolean {
    return this.#isChosen;
  }

  get isCustom(): boolean {
    return this.#custom !== undefined;
  }

  /** Settles on a custom schema, or on the built-in one. */
  choose(custom: SchemaTable | undefined): void {
    this.#isChosen = true;
    this.#custom = custom;
  }

  isClusterScoped(apiVersion: string, kind: string): boolean {
    const known = builtInScopes.get(apiVersion)?.get(kind);
    if (known !== undefined) {
      return known;
    }
    const name = `${apiVersion} ${kind}`;
    if (isBuiltIn(name)) {
      const kinds = builtInScopes.get(apiVersion) ?? new Map<string, boolean>();
      builtInScopes.set(apiVersion, kinds.set(kind, isBuiltInClusterScoped(apiVersion, kind)));
      return this.isClusterScoped(apiVersion, kind);
    }
    if (!this.#custom && this.#builtIn === 'unused') {
      this.#builtIn = 'wanted';
    }
    return this.#custom?.clusterScoped.includes(name) ?? false;
  }

  ofKind(apiVersion: string, kind: string): Schema | undefined {
    const name = `${apiVersion} ${kind}`;
    if (!this.#custom) {
      this.#builtIn = 'loaded';
      return builtInSchema(name);
    }
    const definition = getOwn(this.#custom.kinds, name);
    const custom = definition === undefined ? undefined : this.#custom.definitions[definition];
    return this.#prefer(custom, builtInSchema(name));
  }

  /** The schema of one field or list item. */
  inside(schema: Schema | undefined, step: string | number): Schema | undefined {
    return schema && descend(schema, step, this.#definition);
  }

  readonly #definition = (name: string): Schema | undefined =>
    this.#custom
      ? this.#prefer(getOwn(this.#custom.definitions, name), builtInDefinition(name))
      : builtInDefinition(name);

  /** Whichever kustomize loads last wins. */
  #prefer(custom: Schema | undefined, builtIn: Schema | undefined): Schema | undefined {
    if (this.#builtIn === 'unused') {
      return custom;
    }
    return this.#builtIn === 'wanted' ? (builtIn ?? custom) : (custom ?? builtIn);
  }
}
