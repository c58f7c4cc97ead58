import { describeRef, formatFieldPath, JsonObject } from '@plumbline/model';
import { amending, BuildError, Source } from '../BuildError';
import type { Location } from '../contract';
import type { Session } from '../session/Session';
import type { Chain } from '../session/Trail';
import { Cause, explain, Revision } from '../trace/explain';
import { child, spelling, textOf } from '../yaml/inspect';
import { NodeMap, Scalar } from '../yaml/nodes';
import { Conversion, toJson } from '../yaml/toJson';
import { alignTwins } from '../yaml/twins';
import { CLUSTER_SCOPE, Id, parseGvk } from './ids';
import { readNote } from './notes';

/** What is known of an object beside its content. */
interface Facts {
  session: Session;
  declaredAt: Location;
  /** The way to the kustomization that declares it. */
  via: Chain;
  /** The text that its document was read from. */
  source: Source;
  /** The vars that take their value from it. */
  vars?: readonly string[];
  unhashedName?: string;
}

/** One object in the making. Each edit gives a new one. */
export class Resource {
  #ownId?: Id;
  #formerIds?: readonly Id[];

  private constructor(
    readonly root: NodeMap,
    readonly facts: Facts,
    /** Only in a traced build. */
    readonly history: Revision | undefined,
  ) {}

  static declare(
    root: NodeMap,
    facts: Pick<Facts, 'session' | 'declaredAt' | 'source'>,
    cause: Cause,
  ): Resource {
    const { trace, trail } = facts.session;
    return new Resource(
      root,
      {
        session: facts.session,
        declaredAt: facts.declaredAt,
        source: facts.source,
        via: trail.current,
      },
      trace ? { root, cause } : undefined,
    );
  }

  /** A document as it stands in `source`. */
  static read(root: NodeMap, source: Source, session: Session): Resource {
    const declaredAt = source(root.line);
    const cause: Cause = { by: 'resource', at: declaredAt, locate: node => source(node.line) };
    return Resource.declare(root, { session, declaredAt, source }, cause);
  }

  /** With other content. A change that has no `cause` is kustomize's own housekeeping, and explains nothing. */
  revise(content: NodeMap, cause?: Cause): Resource {
    if (content === this.root) {
      return this;
    }
    this.facts.session.budget.spend('values', content.size - this.root.size);
    const root = alignTwins(content);
    const history = this.history && { root, cause, previous: this.history };
    const revised = new Resource(root, this.facts, history);
    if (this.#ownId && isNamedAlike(root, this.root)) {
      revised.#ownId = this.#ownId;
    }
    return revised;
  }

  /** Applies `edit`, and says in its errors which object it was at. */
  edit(cause: Cause | undefined, edit: (root: NodeMap) => NodeMap): Resource {
    return this.revise(
      this.examine(() => edit(this.root), cause?.at),
      cause,
    );
  }

  /** Runs `work`, and says in its errors which object it was at. */
  examine<T>(work: () => T, at = this.facts.declaredAt): T {
    this.facts.session.budget.tick();
    return amending(work, error => {
      error.message = `${this.describe()}: ${error.message}`;
      error.at ??= at;
    });
  }

  withFacts(facts: Partial<Facts>): Resource {
    return new Resource(this.root, { ...this.facts, ...facts }, this.history);
  }

  get id(): Id {
    const { schemas } = this.facts.session;
    // A kustomization's `openapi` can make a kind cluster-scoped in the middle of a build.
    if (!this.#ownId || schemas.isCustom) {
      const apiVersion = spelling(this.root.get('apiVersion'));
      const { group, version, kind } = parseGvk(apiVersion, spelling(this.root.get('kind')));
      const metadata = this.root.get('metadata');
      const name = textOf(child(metadata, 'name'));
      const namespace = textOf(child(metadata, 'namespace'));
      const scope = schemas.isClusterScoped(apiVersion, kind)
        ? CLUSTER_SCOPE
        : namespace || 'default';
      this.#ownId = { group, version, kind, name, namespace, scope };
    }
    return this.#ownId;
  }

  /** What it was called before each step that may have renamed it, oldest first. */
  get formerIds(): readonly Id[] {
    return (this.#formerIds ??= this.#readFormerIds());
  }

  get originalId(): Id {
    return this.formerIds[0] ?? this.id;
  }

  /** Whether its id passes `test`, or ever did. */
  wasEver(test: (id: Id) => boolean): boolean {
    return test(this.id) || this.formerIds.some(test);
  }

  /** For messages. */
  describe(): string {
    const hidden = (key: 'name' | 'namespace') => {
      const node = child(this.root.get('metadata'), key);
      return node instanceof Scalar && node.marks.secret ? '(hidden)' : this.id[key];
    };
    return describeRef({
      kind: this.id.kind,
      name: hidden('name'),
      namespace: hidden('namespace'),
    });
  }

  /** As JSON. An error is placed at the line that set the field, if this build is traced. */
  toJson(inspect?: Conversion['inspect']): JsonObject {
    return amending(
      () => toJson(this.root, { depth: this.facts.session.limits.depth, inspect }),
      error => {
        const field = error.field ?? [];
        const path = error.code === 'limit-exceeded' ? '' : `, at ${formatFieldPath(field)}`;
        error.message = `${this.describe()}${path}: ${error.message}`;
        error.at =
          (this.history && explain(this.history, field).at(-1)?.at) ?? this.facts.declaredAt;
      },
    );
  }

  #readFormerIds(): Id[] {
    const names = readNote(this.root, 'previousNames');
    if (names.length === 0) {
      return [];
    }
    const namespaces = readNote(this.root, 'previousNamespaces');
    const kinds = readNote(this.root, 'previousKinds');
    if (names.length !== namespaces.length || names.length !== kinds.length) {
      throw new BuildError(
        'invalid-resource',
        `${this.describe()}: kustomize loses track of an object that has a comma in its name, or no name. Rename it.`,
        this.facts.declaredAt,
      );
    }
    const { group, version } = this.id;
    return names.map((name, i) => {
      const namespace = namespaces[i];
      return { group, version, kind: kinds[i], name, namespace, scope: namespace || 'default' };
    });
  }
}

function isNamedAlike(one: NodeMap, other: NodeMap): boolean {
  const ours = one.get('metadata');
  const theirs = other.get('metadata');
  return (
    one.get('apiVersion') === other.get('apiVersion') &&
    one.get('kind') === other.get('kind') &&
    child(ours, 'name') === child(theirs, 'name') &&
    child(ours, 'namespace') === child(theirs, 'namespace')
  );
}

/** One thing that a kustomization does to its objects. */
export type Step = (resources: readonly Resource[]) => readonly Resource[];

/** The steps as one, each given what the one before it left. */
export function inOrder(steps: readonly Step[]): Step {
  return resources => steps.reduce((current, step) => step(current), resources);
}
