import { Change, ownerKey, Problem } from '@plumbline/model';
import { isVersionLabel } from '../helm/versionLabels';
import { ClusterRender, OwnerRender } from '../render/types';
import { conceal } from '../secrets/tracked';
import { consequencesOf } from './consequences/consequencesOf';
import { diffFields } from './diffFields';
import { DiffSide, isRendered, OwnedObject } from './DiffSide';
import { fieldChange } from './fieldChange';
import { ObjectPair, pairObjects } from './pairObjects';
import { problemsOf } from './problemsOf';
import { Rehashes } from './Rehashes';
import { unseenEdits } from './unseenEdits';

type Sides = { base: DiffSide; head: DiffSide };

/** What differs between two renders of a cluster. An owner that either side cannot render has problems, not changes. */
export function diffCluster(
  before: ClusterRender,
  after: ClusterRender,
): { changes: Change[]; problems: Problem[] } {
  const isNew = lacksEntry(before) && !lacksEntry(after);
  const [base, head] = [
    new DiffSide(isNew ? { ...before, owners: [] } : before),
    new DiffSide(after),
  ];
  const starved = new Set(
    head.owners.filter(owner => lacksVariables(owner, base, head)).map(({ ref }) => ownerKey(ref)),
  );
  const pairs = pairObjects(
    comparableObjects(base, head, starved),
    comparableObjects(head, base, starved),
  );
  const rehashes = new Rehashes(pairs);
  const changes = pairs.flatMap(pair => changeOf(pair, { base, head }, rehashes) ?? []);
  const fed = head.owners.filter(({ ref, release }) => release && !starved.has(ownerKey(ref)));
  return { changes, problems: [...problemsOf(base, head), ...unseenEdits(base, fed, changes)] };
}

/** A cluster whose folder is not there yet has no objects. One whose folder goes keeps them, as Flux then fails. */
function lacksEntry({ entry, owners: [root] }: ClusterRender): boolean {
  return (
    root?.inputs?.artifact.snapshot?.directories.has(entry.path) === false && !isRendered(root)
  );
}

/** Whether an owner's values differ only because one side has lost the source of its variables. */
function lacksVariables(owner: OwnerRender, base: DiffSide, head: DiffSide): boolean {
  const twin = base.get(owner.ref);
  return Boolean(
    twin &&
    (head.lostSourceOf(owner, base) ??
      head.failedFeederOf(twin, base) ??
      base.failedFeederOf(owner, head)),
  );
}

function comparableObjects(side: DiffSide, other: DiffSide, starved: Set<string>): OwnedObject[] {
  return side.owners
    .filter(owner => isRendered(owner) && !starved.has(ownerKey(owner.ref)))
    .filter(owner => {
      const twin = other.get(owner.ref);
      const isUntouched = twin?.objects === owner.objects && twin.destination === owner.destination;
      return !isUntouched && other.knowsObjectsOf(owner, side);
    })
    .flatMap(owner =>
      [...owner.objects, ...(owner.release?.hooks ?? [])].map(object => ({ owner, object })),
    );
}

function chartOf({ ref }: OwnerRender, { base, head }: Sides): Change['chart'] {
  const [old, now = old] = [base, head].map(side => side.get(ref)?.release?.chart);
  const previousVersion = old?.version === now?.version ? undefined : old?.version;
  return (
    now && { name: now.name, version: now.version, ...(previousVersion && { previousVersion }) }
  );
}

function changeOf(pair: ObjectPair, sides: Sides, rehashes: Rehashes): Change | undefined {
  const { before, after } = pair;
  const { owner, object } = after ?? (before as OwnedObject);
  const differences =
    before && after ? diffFields(before.object.manifest, after.object.manifest) : [];
  const moved = before && ownerKey(before.owner.ref) !== ownerKey(owner.ref);
  if (before && after && !moved && differences.length === 0) {
    return undefined;
  }
  const chart = chartOf(owner, sides);
  const common = {
    owner: owner.ref,
    object: object.ref,
    ...(chart && { chart }),
    origin: owner.originOf(object),
    consequences: consequencesOf({ ...pair, ...sides, ref: object.ref, differences }),
  };
  if (!before || !after) {
    const whole = { ...common, fields: [], manifest: conceal(object.manifest) };
    return after
      ? { ...whole, action: 'added' }
      : { ...whole, action: 'removed', pruned: sides.head.prunes({ owner, object }, sides.base) };
  }
  const follows = rehashes.followedIn(owner, object.ref, differences);
  return {
    ...common,
    action: moved ? 'moved' : 'modified',
    ...(before.object.ref.name !== object.ref.name && { previousName: before.object.ref.name }),
    ...(moved && { previousOwner: before.owner.ref }),
    fields: differences.map(difference => ({
      ...fieldChange(difference, before, after),
      ...(follows.has(difference) && { follows: follows.get(difference) }),
      ...(chart?.previousVersion && isVersionLabel(difference) && { versionLabel: true }),
    })),
  };
}
