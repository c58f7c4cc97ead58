import { FieldPath, ObjectRef, objectKey, Origin } from '@plumbline/model';
import { TrackedObject } from '../secrets/OpaqueValue';
import { fingerprint } from '../secrets/tracked';
import { OriginStep, OwnerRender, RenderedObject } from './types';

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
  readonly #byKey = new Map<string, Declaration>();
  readonly #byKind = new Map<string, Declaration[]>();
  readonly #answers: { given: Declaration[]; now(): Declaration[] }[] = [];

  constructor(private readonly previous?: Declarations) {}

  /** Where two owners render one object, the first counts. */
  add(declaration: Declaration): void {
    const key = objectKey(declaration.ref);
    if (!this.#byKey.has(key)) {
      this.#byKey.set(key, declaration);
      const sameKind = this.#byKind.get(declaration.ref.kind) ?? [];
      sameKind.push(declaration);
      this.#byKind.set(declaration.ref.kind, sameKind);
    }
  }

  find(ref: ObjectRef): Declaration | undefined {
    const key = objectKey(ref);
    return this.#answer(pass => [pass.#byKey.get(key) ?? []].flat()).at(0);
  }

  /** Every object of a kind in a namespace. */
  findAll({ group, kind, namespace }: Omit<ObjectRef, 'name'>): Declaration[] {
    return this.#answer(pass =>
      (pass.#byKind.get(kind) ?? []).filter(
        ({ ref }) => ref.group === group && ref.namespace === namespace,
      ),
    );
  }

  /** Whether every question would get the same answer now that the pass is over. */
  isSettled(): boolean {
    return this.#answers.every(({ given, now }) => {
      const final = now();
      return (
        given.length === final.length &&
        given.every((one, index) => isSameObject(one, final[index]))
      );
    });
  }

  #answer(question: (pass: Declarations) => Declaration[]): Declaration[] {
    const earlier = this.previous ? question(this.previous) : [];
    const current = question(this);
    const given = current.length >= earlier.length ? current : earlier;
    this.#answers.push({ given, now: () => question(this) });
    return given;
  }
}

function isSameObject(a: Declaration, b: Declaration): boolean {
  return a.manifest === b.manifest || fingerprint(a.manifest) === fingerprint(b.manifest);
}
