import { ObjectRef } from '@plumbline/model';
import { lastWritten } from '../../cluster/managedFields';
import { gapOf } from '../../drift/Gap';
import { Applier } from '../../drift/owners/Applier';
import { LiveOwner, LiveVariables } from '../../drift/owners/LiveOwner';
import { commandLine } from '../../drift/undo/shell';
import { VariableSources } from '../../drift/VariableSources';
import { KUSTOMIZATION } from '../kinds';
import { asApplied } from './asApplied';
import { controlsOf, FIELD_MANAGER, isKeptOnPurpose, prunes } from './controls';
import { inventoryOf } from './inventory';
import { labelledBy } from './labelledBy';
import { bareMessageOf, holdersOf, stateOf } from './LiveFluxObject';
import { LiveKustomization } from './LiveKustomization';
import { withRealSuffixes } from './realSuffixes';
import { commitsOf, digestsOf, gapIn, lastApplyTime } from './status';
import { withoutEdit } from './withoutEdit';

const KUSTOMIZE_CONTROLLER: Applier = {
  ...labelledBy(KUSTOMIZATION),
  manager: FIELD_MANAGER,
  isKeptOnPurpose,
};

/** A Kustomization as a cluster holds it. */
export function describeKustomization(
  owner: LiveKustomization,
  sources: VariableSources,
): LiveOwner {
  const { name, namespace, generation } = owner.metadata;
  const { lastAppliedRevision, lastAttemptedRevision } = owner.status ?? {};
  const [commits, digests] = [commitsOf(owner), digestsOf(owner)];
  const [applied, attempted] = (['applied', 'attempted'] as const).map(which =>
    commits[which] || digests[which]
      ? { commit: commits[which], digest: digests[which] }
      : undefined,
  );
  const holders = holdersOf(owner, owner.spec.postBuild?.substituteFrom);
  const inventory = inventoryOf(owner);
  return {
    applier: KUSTOMIZE_CONTROLLER,
    manifest: owner,
    status: { ...stateOf(owner), appliedRevision: commits.applied ?? digests.applied },
    gap: gapIn(owner),
    applied,
    attempted,
    inventory,
    progress: [generation, lastAppliedRevision, lastAttemptedRevision].join(' '),
    commands: {
      reconcile: commandLine([
        'flux',
        'reconcile',
        'kustomization',
        name,
        `--namespace=${namespace}`,
      ]),
    },
    asApplied: ({ manifest }) => withRealSuffixes(asApplied(manifest), inventory, !attempted),
    withoutEdit: (before, after) => withoutEdit(owner, before, after),
    controlsOf: (declared, live) => controlsOf(owner, declared.manifest, live),
    prunes: live => prunes(owner, live),
    variables: holders.length > 0 ? variablesOf(owner, holders, sources) : undefined,
    holders,
    hasOwnSecrets: owner.spec.decryption !== undefined,
    bareMessage: bareMessageOf(owner),
  };
}

function variablesOf(
  owner: LiveKustomization,
  holders: ObjectRef[],
  sources: VariableSources,
): LiveVariables {
  return {
    feed: (render, object, path) =>
      render.explain(object, path).some(step => step.by.startsWith('variable ')),
    wereEdited: async () => {
      const appliedAt = lastApplyTime(owner) ?? Infinity;
      const read = await Promise.all(holders.map(ref => sources.read(ref)));
      return read.some(it => typeof it === 'object' && (lastWritten(it) ?? 0) > appliedAt);
    },
    gap: async () => {
      const failure = (await Promise.all(holders.map(ref => sources.failureOf(ref)))).find(Boolean);
      return failure && gapOf(failure);
    },
  };
}
