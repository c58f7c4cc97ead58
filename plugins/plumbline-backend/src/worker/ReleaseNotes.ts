import { KeyValue } from '@plumbline/backstage-plugin-common';
import { conceal, OwnerRender } from '@plumbline/engine';
import { describeRef, objectKey, ObjectRef } from '@plumbline/model';
import { getOrMake } from '../getOrMake';
import { isHelmRelease } from '../matching/kinds';
import { factsOf } from './factsOf';

const lineOf = ({ label, origin }: KeyValue) =>
  JSON.stringify([label, origin?.repository, origin?.file, origin?.line]);

/** What the releases of a cluster mean for the key values of their own objects and of their charts' sources. */
export class ReleaseNotes {
  /** By `describeRef` of a release and of its chart's source: the version that the release has, if it is known. */
  readonly #versions = new Map<string, string | undefined>();
  /** By release, the lines that the workloads of its chart show. */
  readonly #lines = new Map<string, Set<string>>();

  constructor(owners: OwnerRender[]) {
    const versions = new Map(owners.map(it => [objectKey(it.ref), it.release?.chart?.version]));
    const objects = owners.flatMap(owner => owner.objects.filter(({ ref }) => isHelmRelease(ref)));
    for (const object of objects) {
      const { ref, uses = [] } = factsOf(object, conceal(object.manifest));
      const sources = uses.filter(({ kind }) => ['OCIRepository', 'HelmChart'].includes(kind));
      const version = versions.get(objectKey(ref));
      for (const named of version ? [ref, ...sources] : sources) {
        this.#versions.set(describeRef(named), version);
      }
    }
  }

  /** Notes the key values of an object of a release's chart. */
  add(release: ObjectRef, keyValues: KeyValue[]): void {
    const lines = getOrMake(this.#lines, objectKey(release), () => new Set());
    keyValues.filter(({ origin }) => origin).forEach(it => lines.add(lineOf(it)));
  }

  holdsChart(ref: ObjectRef): boolean {
    return ref.kind === 'OCIRepository' && this.#versions.has(describeRef(ref));
  }

  /** A release's value is left out where a workload of its chart shows the same line, and a range gets the version that it selects. */
  amend(ref: ObjectRef, keyValues: KeyValue[]): KeyValue[] {
    const { resolved, lines } = this.#about(ref);
    return keyValues
      .filter(it => !lines?.has(lineOf(it)))
      .map(it => (it.label === 'chart' && it.value !== resolved ? { ...it, resolved } : it));
  }

  /** Changes with all that it says of these objects. */
  summaryOf(refs: ObjectRef[]): unknown {
    return refs
      .filter(({ group }) => group.endsWith('.toolkit.fluxcd.io'))
      .map(ref => {
        const { resolved, lines = [] } = this.#about(ref);
        return [this.holdsChart(ref), resolved, ...lines];
      });
  }

  #about(ref: ObjectRef) {
    return {
      resolved: this.#versions.get(describeRef(ref)),
      lines: this.#lines.get(objectKey(ref)),
    };
  }
}
