import { Change, objectKey, OwnerRef, Problem, Unobserved } from '@plumbline/model';
import { Observation } from '../database/findings';
import { StoredOwner } from '../database/renders';
import { takesNamespace } from '../matching/kinds';
import { ObjectFacts } from '../matching/ObjectFacts';
import type { AboutObject } from '../views/ClusterView';
import { RenderedCluster } from '../views/RenderedCluster';
import { Grant } from './Grant';
import { HIDDEN_FAILURE } from './hiddenFailure';
import { anywhereUnder, OwnerLookup, placeOf } from './places';

type AnyChange = Pick<Change, 'owner' | 'object' | 'action' | 'previousOwner'>;

const WITHHELD = 'You may not see the cause, since it may name objects beyond your permission.';

/**
 * What one grant shows of a rendered cluster. An owner is shown whole if its own object is, or all that it applies. One
 * that applies only some of what is shown, or stands above it, is shown by name and state.
 */
export class VisiblePart {
  readonly rendered: RenderedCluster;
  /** Says that an owner which is not shown has never rendered, and so may hold what would be. */
  readonly blindSpots: Problem[];
  readonly #all;
  readonly #grant;
  readonly #lookUp: OwnerLookup;
  readonly #whole: Set<string>;
  readonly #namespaces: Set<string>;

  constructor(all: RenderedCluster, grant: Grant) {
    this.#all = all;
    this.#grant = grant;
    this.#lookUp = ref => all.owner(ref);
    const objects = all.objects.filter(({ owner, ref }) => this.has({ owner, object: ref }));
    const byOwner = Map.groupBy(objects, ({ owner }) => objectKey(owner));
    const whole = all.owners.filter(
      ({ ref }) =>
        this.has({ owner: ref, object: ref }) ||
        byOwner.get(objectKey(ref))?.length === all.objectsOf(ref).length,
    );
    this.#whole = new Set(whole.map(({ ref }) => objectKey(ref)));
    this.#namespaces = new Set(objects.map(({ ref }) => ref.namespace));

    const named = new Set(
      all.owners
        .filter(({ ref }) => this.#whole.has(objectKey(ref)) || byOwner.has(objectKey(ref)))
        .flatMap(({ ref }) => [...all.parentsOf(ref), ref].map(objectKey)),
    );
    const owners = all.owners
      .filter(({ ref }) => named.has(objectKey(ref)))
      .map(owner =>
        this.#whole.has(objectKey(owner.ref))
          ? owner
          : narrow(owner, byOwner.get(objectKey(owner.ref))),
      );
    this.rendered = new RenderedCluster(owners, objects);

    const isBlind = all.owners.some(it => it.status === 'failed' && this.#mayHide(it.ref));
    this.blindSpots = isBlind ? [HIDDEN_FAILURE] : [];
  }

  /** Whether an object is shown, and all that is about it. */
  has(item: AboutObject, lookUp = this.#lookUp): boolean {
    return this.#grant.allows(placeOf(item, lookUp));
  }

  /** What is shown of a diff: a change on either of its sides, or one that takes away a Namespace of what is shown. */
  diff<Item extends AnyChange>(all: { changes: readonly Item[]; problems: readonly Problem[] }) {
    const parentsWithout = (action: Change['action']) =>
      new Map(
        all.changes
          .filter(change => change.action !== action)
          .map(({ owner, object }) => [objectKey(object), { parent: owner }]),
      );
    const [former, coming] = [parentsWithout('added'), parentsWithout('removed')];
    // What Flux has yet to apply may delete an owner that the branch no longer has.
    const before: OwnerLookup = ref => this.#lookUp(ref) ?? former.get(objectKey(ref));
    const after: OwnerLookup = ref => {
      const stored = this.#lookUp(ref);
      // The root may render itself.
      return stored && !stored.parent ? stored : (coming.get(objectKey(ref)) ?? before(ref));
    };
    return {
      changes: all.changes.filter(
        ({ owner, object, action, previousOwner = owner }) =>
          (action !== 'added' && this.has({ owner: previousOwner, object }, before)) ||
          (action !== 'removed' && this.has({ owner, object }, after)) ||
          (takesNamespace({ action, object }) && this.#namespaces.has(object.name)),
      ),
      problems: this.#problems(all.problems, after),
    };
  }

  /** What is shown of a drift scan. */
  observation(all: Observation): Observation {
    const owners = all.owners.flatMap(owner => {
      if (this.#showsWhole(owner.ref)) {
        return [owner];
      }
      const live = owner.live && { ...owner.live, message: undefined };
      return this.rendered.owner(owner.ref) ? [{ ...owner, live }] : [];
    });
    const checked = new Set(all.owners.filter(it => it.checked).map(it => objectKey(it.ref)));
    const isBlind = this.#all.owners.some(
      ({ ref, status }) =>
        ['failed', 'external'].includes(status) &&
        !checked.has(objectKey(ref)) &&
        this.#mayHide(ref),
    );
    return {
      ...all,
      owners,
      checked: all.checked.filter(item => this.has(item)),
      unobserved: this.#unobserved(all),
      problems: [...this.#problems(all.problems), ...(isBlind ? [HIDDEN_FAILURE] : [])],
      unapplied: { ...all.unapplied, ...this.diff(all.unapplied) },
    };
  }

  /** The problems of what is shown. Of an owner that is not shown whole, only the fact of an error. */
  #problems(all: readonly Problem[], lookUp = this.#lookUp): Problem[] {
    const hiddenSides = new Set<Problem['side']>();
    const shown = all.flatMap(problem => {
      const { owner, severity, side } = problem;
      if (!owner || this.#showsWhole(owner, lookUp)) {
        return [problem];
      }
      if (severity === 'error' && this.#mayHide(owner, lookUp)) {
        hiddenSides.add(side);
      }
      return this.rendered.owner(owner) ? withhold(problem) : [];
    });
    return [...shown, ...[...hiddenSides].map(side => ({ ...HIDDEN_FAILURE, side }))];
  }

  /** Why an object was not rendered is the error of an owner, and is shown only where that error is. */
  #unobserved({ unobserved, problems }: Observation): Unobserved[] {
    const explained = new Set(
      problems.flatMap(({ owner, severity }) =>
        owner && severity === 'error' && this.#showsWhole(owner) ? objectKey(owner) : [],
      ),
    );
    return unobserved
      .filter(item => this.has(item))
      .map(item =>
        item.reason === 'not-rendered' && !explained.has(objectKey(item.owner))
          ? { ...item, detail: `A ${item.owner.kind} does not render. ${WITHHELD}` }
          : item,
      );
  }

  #showsWhole(owner: OwnerRef, lookUp = this.#lookUp): boolean {
    return this.#whole.has(objectKey(owner)) || this.has({ owner, object: owner }, lookUp);
  }

  /** Whether an owner is not shown, though it might be if its objects were known. */
  #mayHide(owner: OwnerRef, lookUp = this.#lookUp): boolean {
    return (
      !this.rendered.owner(owner) &&
      this.#all.objectsOf(owner).length === 0 &&
      this.#grant.mayAllow(anywhereUnder(owner, lookUp))
    );
  }
}

/** An owner by name and state, with only the files that declare the objects that are `shown`. */
function narrow(owner: StoredOwner, shown: readonly ObjectFacts[] = []): StoredOwner {
  const own = new Set(shown.flatMap(({ repository, file }) => (!repository && file) || []));
  const isShown = (path: string) => shown.some(({ file }) => file === path);
  return {
    ...owner,
    origin: undefined,
    dependsOn: [],
    files: [...own].sort(),
    otherReads: owner.otherReads?.map(read => ({ ...read, files: read.files.filter(isShown) })),
    values: undefined,
    problems: owner.problems.flatMap(withhold),
  };
}

function withhold({ code, severity, owner, side }: Problem): Problem[] {
  return severity === 'error' ? [{ code, severity, owner, side, message: WITHHELD }] : [];
}
