import { describeRef, formatFieldPath, isSameObject, ObjectRef } from '@plumbline/model';
import { ReadFailure } from '../cluster/ReadFailure';
import { RenderedObject } from '../render/types';
import { checkObject } from './checkObject';
import { Expectation } from './Expectation';
import { Autoscalers } from './findings/Autoscalers';
import { Findings } from './findings/Findings';
import { findOrphans } from './findings/findOrphans';
import { isGap } from './Gap';
import { KUBERNETES_STAMPS } from './noise/kubernetesStamps';
import { Stamps } from './noise/Stamps';
import { isComparable } from './owners/AppliedOwner';
import { Applier } from './owners/Applier';
import { Readings, Survey } from './owners/surveyOwners';
import { DriftReport } from './types';
import { withLiveValues } from './withLiveValues';

/** Compares what was read of Git and of a cluster, and writes the report. */
export class Scan {
  /** After the run: what the cluster holds in place of each object that it has yet to get as rendered, if anything. */
  readonly behind = new Map<RenderedObject, RenderedObject[]>();
  readonly #report: DriftReport;
  readonly #findings: Findings;
  readonly #stamps: Stamps;
  readonly #appliers: Set<Applier>;

  constructor(
    private readonly readings: Readings,
    private readonly survey: Survey,
    digestKey: Uint8Array,
  ) {
    const { liveOwners, owners, secrets, state } = readings;
    this.#findings = new Findings(secrets, new Autoscalers(state.labelled()), digestKey);
    this.#stamps = new Stamps([...KUBERNETES_STAMPS, ...liveOwners.stamps]);
    this.#appliers = new Set(owners.flatMap(({ live }) => live?.applier ?? []));
    this.#report = {
      findings: [],
      unobserved: [...survey.unobserved],
      unsearchedKinds: state.unsearchedKinds(),
      problems: owners.flatMap(({ render }) => render.problems),
      owners: survey.owners,
      checked: [],
      uncheckedFields: [],
    };
  }

  async run(): Promise<DriftReport> {
    const { owners, expectations, state } = this.readings;
    const declarations = Map.groupBy(expectations, it =>
      it.target ? state.identify({ ref: it.target, version: it.version }) : it,
    );
    for (const rivals of declarations.values()) {
      await this.#check(rivals);
    }

    const claimed = new Set(this.survey.claimed.keys());
    const orphans = findOrphans(owners.filter(isComparable), expectations, claimed, state);
    for (const orphan of orphans) {
      this.#report.findings.push(await this.#findings.ofOrphan(orphan));
    }
    return this.#report;
  }

  /** Several owners may declare one object. The last to apply it has put its labels on it, and its word counts. */
  async #check(rivals: Expectation[]) {
    const { state, secrets } = this.readings;
    const [{ target, version }] = rivals;
    const found = target && state.find({ ref: target, version });
    const live = found instanceof ReadFailure ? undefined : found?.live;
    const named = live ? [...this.#appliers].flatMap(it => it.ownerOf(live) ?? []) : [];
    const isNamed = (owner: ObjectRef) => named.some(it => isSameObject(it, owner));
    const holder = rivals.find(it => isNamed(it.owner.render.ref)) ?? rivals[0];
    const claim = target && this.survey.claimed.get(state.identify({ ref: target, version }));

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
