import { isSameObject, objectKey, ObjectRef, OwnerRef } from '@plumbline/model';
import { OwnerRender } from '../../render/types';
import { KnownSecrets } from '../conceal/KnownSecrets';
import { safeMessage } from '../conceal/safeMessage';
import { unaccountedFor } from '../doubt';
import { Expectation } from '../Expectation';
import { Gap, isGap } from '../Gap';
import { LiveState } from '../LiveState';
import { DriftReport } from '../types';
import { AppliedOwner, isComparable } from './AppliedOwner';
import { LiveOwner, LiveOwners } from './LiveOwner';

/** What a scan has read of Git and of a cluster. */
export interface Readings {
  liveOwners: LiveOwners;
  owners: readonly AppliedOwner[];
  expectations: readonly Expectation[];
  state: LiveState;
  secrets: KnownSecrets;
}

/** What is known of a cluster before any object is compared. */
export interface Survey extends Pick<DriftReport, 'owners' | 'unobserved'> {
  /** By key, the objects that owners which cannot be compared say they applied. */
  claimed: Map<string, { owner: OwnerRef; gap: Gap }>;
}

/** Gives the state of each owner, and the objects that cannot be compared because of their owner. */
export async function surveyOwners(readings: Readings): Promise<Survey> {
  const { liveOwners, owners, expectations, state, secrets } = readings;
  const survey: Survey = {
    owners: owners.map(it => ({
      ref: it.render.ref,
      checked: isComparable(it),
      ...statusOf(it.live, it.render, secrets),
    })),
    unobserved: [],
    claimed: new Map(),
  };

  /**
   * Marks an owner's objects as unobserved, and those of the owners below it that no render has found. `applied` are
   * those that it has in this cluster. They go by the names in `rendered`, if there are any.
   */
  async function passOver(
    owner: OwnerRef,
    gap: Gap,
    applied: ObjectRef[],
    rendered: ObjectRef[] = [],
  ) {
    const known = rendered.length > 0 ? rendered : applied.map(ref => secrets.safeRef(ref));
    const { cluster, ...itself } = owner;
    for (const object of known.length > 0 ? known : [itself]) {
      survey.unobserved.push({ owner, object, ...gap });
    }
    for (const ref of applied) {
      survey.claimed.set(objectKey(ref), { owner, gap });
      const isNew = liveOwners.isOwner(ref) && !survey.owners.some(it => isSameObject(it.ref, ref));
      const child = isNew ? await liveOwners.readOwner(ref) : undefined;
      if (child && !isGap(child)) {
        const status = statusOf(child, undefined, secrets);
        survey.owners.push({ ref: { cluster, ...ref }, checked: false, ...status });
        await passOver({ cluster, ...ref }, gap, appliedHere(child));
      }
    }
  }

  for (const { render, live, gap } of owners) {
    if (gap) {
      const rendered = render.objects.map(object => object.ref);
      await passOver(render.ref, gap, appliedHere(live), rendered);
    }
  }
  for (const { owner, gap, refs } of unaccountedFor(owners, expectations, state)) {
    await passOver(owner, gap, refs);
  }
  return survey;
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
