import { Finding, findingId, formatFieldPath, Json, objectKey } from '@plumbline/model';
import { writersOf } from '../../cluster/managedFields';
import { OpaqueValue } from '../../secrets/OpaqueValue';
import { conceal, opaqueParts, valueAt } from '../../secrets/tracked';
import { Outcome } from '../checkObject';
import { Difference } from '../compare/types';
import { digestOf } from '../conceal/digestOf';
import { isSecret, KnownSecrets } from '../conceal/KnownSecrets';
import { markLive } from '../conceal/markLive';
import { Expectation } from '../Expectation';
import { isVerified } from '../owners/Fidelity';
import { ScannedFinding } from '../types';
import { createCommand, deleteCommand, patchCommand } from '../undo/commands';
import { isFixed } from '../undo/isFixed';
import { undoingPatch } from '../undo/undoingPatch';
import { Autoscalers } from './Autoscalers';
import { Orphan } from './findOrphans';
import { everyManagerOf, writersOfDifference } from './writers';

type Draft = Omit<ScannedFinding, 'id' | 'owner' | 'object'>;

/** Turns what a scan found into findings, which are safe to store and to show. */
export class Findings {
  constructor(
    private readonly secrets: KnownSecrets,
    private readonly autoscalers: Autoscalers,
    private readonly digestKey: Uint8Array,
  ) {}

  async ofObject(expectation: Expectation, outcome: Outcome): Promise<ScannedFinding[]> {
    const { owner, object, manifest } = expectation;
    const { controls, isMissing, differences } = outcome;
    const isRefused = refusesApply(expectation, outcome);
    const drafts = differences
      .map(it => this.#ofField(expectation, it, outcome, isRefused))
      .sort((a, b) => (a.path! < b.path! ? -1 : 1));
    if (isMissing) {
      const isSure = isVerified(owner.fidelity);
      drafts.push({
        kind: 'missing',
        digest: digestOf({}, this.digestKey),
        reverts: controls.recreates,
        undo:
          (isSure ? createCommand(manifest, owner.live.applier.manager) : undefined) ??
          reconcileCommand(expectation, controls.recreates, true),
        origin: owner.render.originOf(object),
      });
    }
    const about = { owner: owner.render.ref, object: object.ref };
    return Promise.all(
      drafts.map(draft => identified({ ...about, ...draft }, object.unhashedName)),
    );
  }

  /** It keeps its hash suffix in its id: a generator can leave many behind, and each is a finding. */
  ofOrphan({ owner, ref, live, isInInventory }: Orphan): Promise<Finding> {
    const { apiVersion: _v, kind: _k, metadata: _m, status: _s, ...rest } = live;
    const content = isSecret(live)
      ? new OpaqueValue(rest as Json, { secret: true })
      : markLive({ path: [], live: rest as Json }, live, this.secrets);
    const object = this.secrets.safeRef(ref);
    const { applier } = owner.live;
    const mayGo = object.name === ref.name && !applier.isKeptOnPurpose(live);
    return identified({
      owner: owner.render.ref,
      object,
      kind: 'orphaned',
      digest: digestOf({ live: content }, this.digestKey),
      manager: applier.writersOfOwnership(live)[0]?.manager,
      reverts: isInInventory && owner.live.prunes(live),
      undo: mayGo ? deleteCommand(live) : undefined,
    });
  }

  #ofField(
    expectation: Expectation,
    difference: Difference,
    outcome: Outcome,
    isRefused: boolean,
  ): Draft {
    const { owner, object } = expectation;
    const { applier } = owner.live;
    const { kind, path, declared, addedMembers } = difference;
    const liveObject = outcome.live!;
    const live =
      difference.live === undefined
        ? undefined
        : markLive({ path, declared, live: difference.live }, liveObject, this.secrets);
    const writers = writersOfDifference(liveObject, difference);
    const writer = writers.find(({ manager }) => manager !== applier.manager) ?? writers[0];
    const others = new Set(writer ? everyManagerOf(liveObject, difference) : []);
    [writer?.manager, applier.manager].forEach(it => others.delete(it ?? 'unknown'));
    const isInStringData =
      path[0] === 'data' && valueAt(object.manifest, 'stringData', String(path[1])) !== undefined;
    const written = isInStringData ? path.with(0, 'stringData') : path;
    const isNamed = objectKey(object.ref) === objectKey(expectation.target!);
    const autoscaler =
      isNamed && formatFieldPath(path) === 'spec.replicas'
        ? this.autoscalers.explaining(liveObject, difference.live)
        : undefined;
    // A removal ends every claim on a field. One that is still the applier's was dropped as it was applied.
    const isDropped =
      kind === 'missing' && writersOf(liveObject, path).some(it => it.manager === applier.manager);
    const reverts = !isRefused && !isDropped && outcome.controls.reverts(difference, writers);

    // An autoscaler sets its value again at once, and so does admission that rewrote the applier's own.
    const returns = autoscaler || (kind === 'changed' && writer?.manager === applier.manager);
    // A patch of a set names the members that it removes.
    const wouldTell = !isNamed || (addedMembers && opaqueParts(live ?? null).length > 0);
    const undo = () =>
      (wouldTell ? undefined : patchFor(expectation, difference, outcome)) ??
      reconcileCommand(expectation, reverts, difference.conflicts && !object.role);
    return {
      kind,
      path: formatFieldPath(path),
      digest: digestOf({ declared, live }, this.digestKey),
      declared: declared === undefined ? undefined : conceal(declared),
      live: live === undefined ? undefined : conceal(live),
      manager: writer?.manager,
      otherManagers: others.size > 0 ? [...others].sort() : undefined,
      scaledBy: autoscaler && this.secrets.safeRef(autoscaler),
      reverts,
      undo: returns || isDropped || isFixed(object.ref, liveObject, path) ? undefined : undo(),
      origin:
        (kind === 'undeclared' ? undefined : owner.render.originOf(object, written)) ??
        owner.render.originOf(object),
      despiteUnknown:
        opaqueParts(declared ?? null).some(it => it.unknown !== undefined) || undefined,
    };
  }
}

function patchFor({ manifest }: Expectation, difference: Difference, outcome: Outcome) {
  const { live, schema, differences, controls } = outcome;
  const patch = undoingPatch(difference, {
    declared: manifest,
    live: live!,
    schema,
    differences,
    ignored: controls.ignored,
  });
  return patch && patchCommand(live!, patch);
}

/** A forced reconciliation restores what is declared, and removes nothing that others added. */
function reconcileCommand({ owner }: Expectation, reverts: boolean, isDeclared: boolean) {
  const { reconcile, force } = owner.live.commands;
  return (reverts ? reconcile : undefined) ?? (isDeclared ? force : undefined);
}

/** The server refuses a whole apply that would change an immutable field back, so nothing in the object reverts. */
function refusesApply({ owner, object }: Expectation, { live, differences, controls }: Outcome) {
  return (
    !owner.render.recreates(object) &&
    differences.some(
      it =>
        isFixed(object.ref, live!, it.path) && controls.reverts(it, writersOfDifference(live!, it)),
    )
  );
}

async function identified(draft: Omit<ScannedFinding, 'id'>, name = draft.object.name) {
  const { owner, object, path, kind } = draft;
  const id = await findingId({ cluster: owner.cluster, object: { ...object, name }, path, kind });
  const present = Object.entries(draft).filter(([, value]) => value !== undefined);
  return { id, ...(Object.fromEntries(present) as typeof draft) };
}
