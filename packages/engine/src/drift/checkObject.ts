import { describeRef, FieldPath, formatFieldPath, objectKey } from '@plumbline/model';
import { ReadFailure } from '../cluster/ReadFailure';
import { Schema } from '../cluster/Schema';
import { LiveObject } from '../cluster/types';
import { TrackedObject } from '../secrets/OpaqueValue';
import { isTrackedObject, mapLeaves, opaqueParts, valueAt } from '../secrets/tracked';
import { compareObject } from './compare/compareObject';
import { Difference } from './compare/types';
import { weighDoubt } from './doubt';
import { Expectation } from './Expectation';
import { Gap, gapOf } from './Gap';
import { LiveState } from './LiveState';
import { Stamps } from './noise/Stamps';
import { Controls } from './owners/LiveOwner';

/** What comparing one object showed. */
export interface Outcome {
  live?: LiveObject;
  schema: Schema;
  controls: Controls;
  isMissing: boolean;
  differences: Difference[];
  /** The differences that come from a variable which was edited after the last apply. */
  pending: Difference[];
  uncheckedValues: number;
  /** The fields that Git holds in place, and that could not be compared. */
  unchecked: FieldPath[];
}

/** Compares one object with the cluster, as far as its owner holds it in place. */
export async function checkObject(
  { owner, object, manifest, target, version, wasApplied }: Expectation,
  { state, stamps }: { state: LiveState; stamps: Stamps },
): Promise<Outcome | Gap> {
  const { applier, variables } = owner.live;
  if (!target) {
    return (
      (await variables?.gap()) ?? {
        reason: 'unknown-name',
        detail: `A variable whose value is not known feeds the name of ${describeRef(object.ref)}. Let the connection read the variable's source.`,
      }
    );
  }
  const found = state.find({ ref: target, version });
  if (found instanceof ReadFailure) {
    return gapOf(found);
  }
  const { live, schema } = found;
  const controls = owner.live.controlsOf(object, live);
  const clean = {
    live,
    schema,
    controls,
    isMissing: false,
    differences: [],
    pending: [],
    uncheckedValues: 0,
    unchecked: [],
  };
  const later = owner.attempted?.get(objectKey(object.ref));

  if (controls.enforces === 'nothing' || (live && controls.enforces === 'existence')) {
    return { ...clean, uncheckedValues: countValues(object.manifest) };
  }
  if (!live) {
    // An apply that fails does not get as far as pruning.
    const isUnderWay = owner.attempted !== undefined && owner.live.status.state !== 'failing';
    const mayBePruned = isUnderWay && !later && owner.render.prunes(object);
    return wasApplied
      ? { ...clean, isMissing: !mayBePruned && !expires(object.manifest) }
      : {
          reason: 'not-applied',
          detail: `${describeRef(owner.render.ref)} renders it, but has not applied it. Scan again once that has reconciled.`,
        };
  }

  const rules = { schema, stamps, applier: applier.manager, ignored: controls.ignored };
  const compare = (declared: TrackedObject) => compareObject(declared, live, rules);
  const { differences, unchecked: unknown } = compare(manifest);
  // A field that is as the later commit declares it has merely been applied early.
  const laterPaths = later && compare(owner.live.asApplied(later)).differences.map(pathOf);
  const { drifted, doubted } = weighDoubt(
    differences.filter(it => laterPaths?.some(path => overlaps(path, pathOf(it))) ?? true),
    live,
    owner,
  );
  const fed = drifted.filter(
    it => it.kind !== 'undeclared' && variables?.feed(owner.render, object, it.path),
  );
  const needsVariables = fed.length > 0 || usesUnknownVariable(manifest);
  const gap = needsVariables && (await variables?.gap());
  if (gap) {
    return gap;
  }
  const pending = fed.length > 0 && (await variables?.wereEdited()) ? fed : [];
  const unchecked = [...unknown, ...[...pending, ...doubted].map(it => it.path)];
  return {
    ...clean,
    differences: drifted.filter(it => !pending.includes(it)),
    pending,
    uncheckedValues: unchecked.length,
    unchecked,
  };
}

function pathOf({ path }: Difference): string[] {
  return path.map(segment => formatFieldPath([segment]));
}

function overlaps(left: string[], right: string[]): boolean {
  return left.slice(0, right.length).every((segment, index) => segment === right[index]);
}

/** Kubernetes itself deletes such a Job once it has finished. */
function expires(manifest: TrackedObject): boolean {
  return (
    manifest.kind === 'Job' && valueAt(manifest, 'spec', 'ttlSecondsAfterFinished') !== undefined
  );
}

/** Unlike SOPS ciphertext, a value that an unknown variable feeds has a version. */
function usesUnknownVariable(manifest: TrackedObject): boolean {
  return opaqueParts(manifest).some(it => it.unknown !== undefined && it.version !== undefined);
}

/** All but those that name the object. */
function countValues({ apiVersion: _v, kind: _k, metadata, ...content }: TrackedObject) {
  const {
    name: _n,
    namespace: _ns,
    ...described
  } = isTrackedObject(metadata) ? metadata : ({} as TrackedObject);
  let count = 0;
  mapLeaves([content, described], leaf => {
    count++;
    return leaf;
  });
  return count;
}
