import { FieldPath, objectKey, ObjectRef, Origin, OriginStep } from '@plumbline/model';
import { TrackedObject } from '../secrets/OpaqueValue';
import { fingerprint } from '../secrets/tracked';
import { ofKind } from './byKind';
import { OwnerRender, RenderedObject } from './types';

/** An object that configures a render: an owner, its source, or a holder of variables. */
export interface Declaration {
  ref: ObjectRef;
  manifest: TrackedObject;
  /** The line that sets a field or, without a path, where the object starts. */
  originOf(path?: FieldPath): Origin | undefined;
  explain?(path: FieldPath): OriginStep[];
}

/** An object as its owner rendered it. */
export function declaredBy(owner: OwnerRender, object: RenderedObject): Declaration {
  return {
    ref: object.ref,
    manifest: object.manifest,
    originOf: path => owner.originOf(object, path),
    explain: path => owner.explain(object, path),
  };
}

/** The line where a field is written, and not that of a variable in it. */
export function writtenAt(declaration: Declaration, path: FieldPath): Origin | undefined {
  const steps = declaration.explain?.(path) ?? [];
  const written = steps.findLast(({ by, origin }) => origin && !by.startsWith('variable '));
  return written?.origin ?? declaration.originOf(path);
}

/**
 * What a cluster's owners have rendered so far. An owner may need an object that a later one renders, so a cluster is
 * rendered in passes: each falls back on the pass before, until every answer that it gave proves right.
 */
export class Declarations {
  readonly #renders: OwnerRender[] = [];
  /** Few kinds are ever asked for, so each is gathered only then, from the renders that it has not `seen`. */
  readonly #kinds = new Map<string, { seen: number; byKey: Map<string, Declaration> }>();
  readonly #answers: { given: Declaration[]; now(): Declaration[] }[] = [];

  /** `given` are in the cluster although no owner renders them. */
  constructor(
    private readonly given: readonly Declaration[],
    private readonly previous?: Declarations,
  ) {}

  /** Where two owners render one object, the first counts. */
  add(render: OwnerRender): void {
    this.#renders.push(render);
  }

  find(ref: ObjectRef): Declaration | undefined {
    const key = objectKey(ref);
    return this.#answer(pass => {
      const found = pass.#ofKind(ref.kind).get(key);
      return found ? [found] : [];
    }).at(0);
  }

  /** Every object of a kind in a namespace. */
  findAll({ group, kind, namespace }: Omit<ObjectRef, 'name'>): Declaration[] {
    return this.#answer(pass =>
      [...pass.#ofKind(kind).values()].filter(
        ({ ref }) => ref.group === group && ref.namespace === namespace,
      ),
    );
  }

  /** Whether every question would get the same answer now that the pass is over. */
  isSettled(): boolean {
    return this.#answers.every(({ given, now }) => {
      const final = now();
      return (
        given.length === final.length && given.every((one, index) => saysTheSame(one, final[index]))
      );
    });
  }

  #ofKind(kind: string): ReadonlyMap<string, Declaration> {
    const known = this.#kinds.get(kind);
    const { seen = 0, byKey = new Map<string, Declaration>() } = known ?? {};
    const added = [
      ...(known ? [] : this.given.filter(({ ref }) => ref.kind === kind)),
      ...this.#renders
        .slice(seen)
        .flatMap(render => ofKind(render.objects, kind).map(it => declaredBy(render, it))),
    ];
    for (const declaration of added) {
      const key = objectKey(declaration.ref);
      byKey.set(key, byKey.get(key) ?? declaration);
    }
    this.#kinds.set(kind, { seen: this.#renders.length, byKey });
    return byKey;
  }

  #answer(question: (pass: Declarations) => Declaration[]): Declaration[] {
    const earlier = this.previous ? question(this.previous) : [];
    const current = question(this);
    const given = current.length >= earlier.length ? current : earlier;
    this.#answers.push({ given, now: () => question(this) });
    return given;
  }
}

function saysTheSame(a: Declaration, b: Declaration): boolean {
  return a.manifest === b.manifest || fingerprint(a.manifest) === fingerprint(b.manifest);
}
