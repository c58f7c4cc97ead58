import {
  describeRef,
  formatFieldPath,
  isSameObject,
  objectKey,
  ObjectRef,
  OwnerRef,
} from '@plumbline/model';
import { ReadFailure } from '../cluster/ReadFailure';
import { OwnerRender, RenderedObject } from '../render/types';
import { AppliedOwner, isComparable } from './AppliedOwner';
import { Applier, Gap, isGap, LiveOwner, LiveOwners } from './Applier';
import { Autoscalers } from './Autoscalers';
import { checkObject } from './checkObject';
import { KnownSecrets } from './conceal/KnownSecrets';
import { safeMessage } from './conceal/safeMessage';
import { unaccountedFor } from './doubt';
import { Expectation } from './Expectation';
import { Findings } from './Findings';
import { findOrphans } from './findOrphans';
import { LiveState } from './LiveState';
import { KUBERNETES_STAMPS } from './noise/kubernetesStamps';
import { Stamps } from './noise/Stamps';
import { DriftReport } from './types';
import { withLiveValues } from './withLiveValues';

/** What a scan has read. */
interface ScanInputs {
  liveOwners: LiveOwners;
  owners: readonly AppliedOwner[];
  expectations: readonly Expectation[];
  state: LiveState;
  secrets: KnownSecrets;
  digestKey: Uint8Array;
}

/** Compares what was read of Git and of a cluster, and writes the report. */
export class Scan {
  /** After the run: what the cluster holds in place of each object that it has yet to get as rendered, if anything. */
  readonly behind = new Map<RenderedObject, RenderedObject[]>();
  readonly #report: DriftReport;
  readonly #findings: Findings;
  readonly #stamps: Stamps;
  readonly #appliers: Set<Applier>;
  /** The objects that owners which could not be compared say they applied. */
  readonly #claimed = new Map<string, { owner: OwnerRef; gap: Gap }>();

  constructor(private readonly inputs: ScanInputs) {
    const { liveOwners, owners, secrets, digestKey, state } = inputs;
    this.#findings = new Findings(secrets, new Autoscalers(state.labelled()), digestKey);
    this.#stamps = new Stamps([...KUBERNETES_STAMPS, ...liveOwners.stamps]);
    this.#appliers = new Set(owners.flatMap(({ live }) => live?.applier ?? []));
    this.#report = {
      findings: [],
      unobserved: [],
      unsearchedKinds: state.unsearchedKinds(),
      problems: owners.flatMap(({ render }) => render.problems),
      owners: owners.map(it => ({
        ref: it.render.ref,
        checked: isComparable(it),
        ...statusOf(it.live, it.render, secrets),
      })),
      checked: [],
      uncheckedFields: [],
    };
  }

  async run(): Promise<DriftReport> {
    const { owners, expectations, state } = this.inputs;
    for (const { render, live, gap } of owners) {
      if (gap) {
        const rendered = render.objects.map(object => object.ref);
        await this.#passOver(render.ref, gap, appliedHere(live), rendered);
      }
    }
    for (const { owner, gap, refs } of unaccountedFor(owners, expectations, state)) {
      await this.#passOver(owner, gap, refs);
    }
    const declarations = Map.groupBy(expectations, it =>
      it.target ? state.identify({ ref: it.target, version: it.version }) : it,
    );
    for (const rivals of declarations.values()) {
      await this.#check(rivals);
    }

    const claimed = new Set(this.#claimed.keys());
    const orphans = findOrphans(owners.filter(isComparable), expectations, claimed, state);
    for (const orphan of orphans) {
      this.#report.findings.push(await this.#findings.ofOrphan(orphan));
    }
    return this.#report;
  }

  /**
   * Marks an owner's objects as unobserved, and those of the owners below it that no render has found. `applied` are
   * those that it has in this cluster. They go by the names in `rendered`, if there are any.
   */
  async #passOver(owner: OwnerRef, gap: Gap, applied: ObjectRef[], rendered: ObjectRef[] = []) {
    const { liveOwners, secrets } = this.inputs;
    const known = rendered.length > 0 ? rendered : applied.map(ref => this.#findings.safeRef(ref));
    const { cluster, ...itself } = owner;
    for (const object of known.length > 0 ? known : [itself]) {
      this.#report.unobserved.push({ owner, object, ...gap });
    }
    for (const ref of applied) {
      this.#claimed.set(objectKey(ref), { owner, gap });
      const isNew =
        liveOwners.isOwner(ref) && !this.#report.owners.some(it => isSameObject(it.ref, ref));
      const child = isNew ? await liveOwners.readOwner(ref) : undefined;
      if (child && !isGap(child)) {
        this.#report.owners.push({
          ref: { cluster, ...ref },
          checked: false,
          ...statusOf(child, undefined, secrets),
        });
        await this.#passOver({ cluster, ...ref }, gap, appliedHere(child));
      }
    }
  }

  /** Several owners may declare one object. The last to apply it has put its labels on it, and its word counts. */
  async #check(rivals: Expectation[]) {
    const { state, secrets } = this.inputs;
    const [{ target, version }] = rivals;
    const found = target && state.find({ ref: target, version });
    const live = found instanceof ReadFailure ? undefined : found?.live;
    const named = live ? [...this.#appliers].flatMap(it => it.ownerOf(live) ?? []) : [];
    const isNamed = (owner: ObjectRef) => named.some(it => isSameObject(it, owner));
    const holder = rivals.find(it => isNamed(it.owner.render.ref)) ?? rivals[0];
    const claim = target && this.#claimed.get(state.identify({ ref: target, version }));

    const outcome =
      claim && isNamed(claim.owner)
        ? claim.gap
        : await checkObject(holder, { state, stamps: this.#stamps });
    for (const { owner, object } of rivals) {
      const about = { owner: owner.render.ref, object: object.ref };
      if (isGap(outcome)) {
        const detail = this.#withoutRealName(outcome.detail, holder);
        this.#report.unobserved.push({ ...about, ...outcome, detail });
      } else {
        this.#report.checked.push({ ...about, uncheckedValues: outcome.uncheckedValues });
      }
    }
    if (isGap(outcome) && outcome.reason === 'not-applied') {
      this.behind.set(holder.object, []);
    }
    if (!isGap(outcome)) {
      if (outcome.pending.length > 0) {
        this.behind.set(holder.object, [withLiveValues(holder.object, outcome, secrets)]);
      }
      this.#report.findings.push(...(await this.#findings.ofObject(holder, outcome)));
      for (const path of outcome.unchecked) {
        this.#report.uncheckedFields.push({
          object: holder.object.ref,
          path: formatFieldPath(path),
        });
      }
    }
    // Each release of a chart brings its CRDs.
    if (rivals.filter(it => !it.object.role).length > 1) {
      const names = rivals.map(it => describeRef(it.owner.render.ref)).join(' and ');
      this.#report.problems.push({
        code: 'shared-object',
        severity: 'warning',
        message: `${names} each apply ${describeRef(holder.object.ref)}, and overwrite one another. Declare it once.`,
        owner: holder.owner.render.ref,
        ...holder.object.declaredAt,
      });
    }
  }

  /** A failed read names the namespace that it asked for, which a secret variable may have fed. */
  #withoutRealName(detail: string, { target, object }: Expectation): string {
    return target?.namespace ? detail.replaceAll(target.namespace, object.ref.namespace) : detail;
  }
}

function statusOf(
  owner: LiveOwner | undefined,
  render: OwnerRender | undefined,
  secrets: KnownSecrets,
) {
  const message = owner?.status.message && { message: safeMessage(owner, render, secrets) };
  return owner && { live: { ...owner.status, ...message } };
}

function appliedHere(owner: LiveOwner | undefined): ObjectRef[] {
  const isHere = owner?.gap?.reason !== 'remote-cluster';
  return (isHere && owner?.inventory?.map(({ ref }) => ref)) || [];
}
