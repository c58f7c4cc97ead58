import { describeRef, ownerKey, Problem } from '@plumbline/model';
import { OwnerUpdate, StoredOwner } from '../database/renders';

function parentFailed(owner: StoredOwner, failed: StoredOwner): Problem {
  return {
    code: 'parent-failed',
    severity: 'error',
    message: `It is declared under ${describeRef(failed.ref)}, which does not render. Mend that one first.`,
    owner: owner.ref,
  };
}

/** These pass by themselves, or with no change to Git or the configuration. */
const OUTAGES = ['fetch-failed', 'helm-missing'];

const isCutOff = ({ status, problems }: StoredOwner) =>
  status === 'external' && problems.some(({ code }) => OUTAGES.includes(code));

const hasGoodObjects = ({ status, keptFrom }: StoredOwner) =>
  status === 'rendered' || status === 'partial' || keptFrom !== undefined;

/** Without an error, what is kept would pass for the present. */
function outdated(owner: StoredOwner): StoredOwner {
  const problem: Problem = {
    code: 'render-outdated',
    severity: 'error',
    message: `It cannot be rendered now, so its objects are those of the last render that worked. ${owner.problems.find(({ code }) => OUTAGES.includes(code))!.message}`,
    owner: owner.ref,
  };
  return { ...owner, problems: [...owner.problems, problem] };
}

/** The branches that it followed still have pull requests, and one of those may mend it. */
function keptReads({ otherReads: reads = [] }: StoredOwner, old: StoredOwner) {
  const lost = old.otherReads?.filter(it => !reads.some(read => read.repository === it.repository));
  return lost?.length || reads.length > 0 ? [...reads, ...(lost ?? [])] : undefined;
}

/**
 * What to store of a new render. A failed owner, or one whose source is away, keeps its last good
 * objects, so that entities still match them, and the owners below it, which the new render could
 * not discover, stay as failed.
 */
export function keepLastGood(
  rendered: Required<OwnerUpdate>[],
  stored: StoredOwner[],
  storedRevision: string | undefined,
): OwnerUpdate[] {
  const before = new Map(stored.map(owner => [ownerKey(owner.ref), owner]));
  const children = Map.groupBy(stored, owner => owner.parent && ownerKey(owner.parent));
  const present = new Set(rendered.map(({ owner }) => ownerKey(owner.ref)));
  const keep = (owner: StoredOwner, old: StoredOwner): OwnerUpdate => ({
    owner: {
      ...owner,
      otherReads: keptReads(owner, old),
      chart: old.chart,
      objectsDigest: old.objectsDigest,
      keptFrom: old.keptFrom ?? storedRevision,
    },
  });
  const keepLost = (owners: StoredOwner[] = [], failed: StoredOwner): OwnerUpdate[] =>
    owners
      .filter(owner => !present.has(ownerKey(owner.ref)))
      .flatMap(owner => [
        keep({ ...owner, status: 'failed', problems: [parentFailed(owner, failed)] }, owner),
        ...keepLost(children.get(ownerKey(owner.ref)), failed),
      ]);

  return rendered.flatMap(({ owner, objects }) => {
    const old = before.get(ownerKey(owner.ref));
    if (old && isCutOff(owner) && hasGoodObjects(old)) {
      return [keep(outdated(owner), old), ...keepLost(children.get(ownerKey(owner.ref)), owner)];
    }
    if (owner.status !== 'failed') {
      return [old?.objectsDigest === owner.objectsDigest ? { owner } : { owner, objects }];
    }
    // A root that fails is known only by its assumed name, which may not be the one that it had.
    const formerRoots = owner.parent ? [] : children.get(undefined);
    return [
      old ? keep(owner, old) : { owner, objects },
      ...keepLost(children.get(ownerKey(owner.ref)), owner),
      ...keepLost(formerRoots, owner),
    ];
  });
}
