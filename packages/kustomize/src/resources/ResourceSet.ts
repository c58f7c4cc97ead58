import { BuildError } from '../BuildError';
import { describeChain, describeLocation } from '../session/problems';
import { sameId } from './ids';
import { Resource } from './Resource';

/** Collects objects, and refuses a second one with the same id. */
export class ResourceSet {
  readonly resources: Resource[] = [];
  readonly #byScope = new Map<string, Map<string, Resource[]>>();

  /** Starts with objects that are taken as they are. */
  constructor(present: readonly Resource[] = []) {
    present.forEach(resource => this.#add(resource));
  }

  addAll(resources: readonly Resource[]): void {
    for (const resource of resources) {
      const namesakes = this.#add(resource);
      if (namesakes.length > 1) {
        refuseTwin(resource, namesakes);
      }
    }
  }

  /** Returns its namesakes. */
  #add(resource: Resource): Resource[] {
    const { name, scope } = resource.id;
    let byName = this.#byScope.get(scope);
    if (!byName) {
      this.#byScope.set(scope, (byName = new Map()));
    }
    let namesakes = byName.get(name);
    if (namesakes) {
      namesakes.push(resource);
    } else {
      byName.set(name, (namesakes = [resource]));
    }
    this.resources.push(resource);
    return namesakes;
  }
}

function refuseTwin(resource: Resource, namesakes: Resource[]): void {
  const { id } = resource;
  const twin = namesakes.find(other => other !== resource && sameId(other.id, id));
  if (twin) {
    throw duplicateError(resource, twin);
  }
}

function duplicateError(resource: Resource, { facts: twin }: Resource): BuildError {
  const chain = describeChain(twin.via);
  const other = describeLocation(twin.declaredAt) + (chain && `, through ${chain}`);
  const error = new BuildError(
    'duplicate-resource',
    `${resource.describe()} is in the build twice: it also comes from ${other}. Remove or rename one.`,
    resource.facts.declaredAt,
  );
  error.via = resource.facts.via;
  return error;
}

/** Fails if two objects have the same id. */
export function requireDistinct(resources: readonly Resource[]): readonly Resource[] {
  new ResourceSet().addAll(resources);
  return resources;
}
