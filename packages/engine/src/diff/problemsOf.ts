import { describeRef, Problem } from '@plumbline/model';
import { OwnerRender } from '../render/types';
import { isSame } from '../secrets/tracked';
import { DiffSide, isRendered } from './DiffSide';

function isAlike(a: Problem, b: Problem): boolean {
  return (
    a.code === b.code &&
    a.message === b.message &&
    a.file === b.file &&
    a.repository === b.repository
  );
}

/** Every error, and the warnings of the owners that the change touches or that cannot be rendered at all. */
export function problemsOf(base: DiffSide, head: DiffSide): Problem[] {
  const ofHead = head.owners.flatMap(owner => {
    const twin = base.get(owner.ref);
    const isUntouched = isRendered(owner) && twin?.objects === owner.objects;
    return owner.problems
      .filter(({ severity }) => severity === 'error' || !isUntouched)
      .map((problem): Problem => ({
        ...withGravity(problem, owner, twin),
        side: twin?.problems.some(old => isAlike(old, problem)) ? 'both' : 'head',
      }));
  });
  const ofBase = base.owners.flatMap(owner =>
    owner.problems
      .filter(problem => problem.severity === 'error' || !isRendered(owner))
      .filter(problem => !head.get(owner.ref)?.problems.some(now => isAlike(now, problem)))
      .map((problem): Problem => ({
        ...withGravity(problem, owner, head.get(owner.ref)),
        side: 'base',
      })),
  );
  return [...ofHead, ...ofBase, ...head.owners.flatMap(owner => notCompared(owner, base, head))];
}

/** Another source is no fault, until it hides what becomes of objects that the other side knows. */
function withGravity(problem: Problem, owner: OwnerRender, twin?: OwnerRender): Problem {
  const hides = owner.status === 'external' && twin && isRendered(twin);
  return hides ? { ...problem, severity: 'error' } : problem;
}

/** The gaps that no other problem lays at this owner's door. */
function notCompared(owner: OwnerRender, base: DiffSide, head: DiffSide): Problem[] {
  const twin = base.get(owner.ref);
  if (!twin) {
    return [];
  }
  const gap = (side: Problem['side'], message: string): Problem[] => [
    { code: 'not-compared', severity: 'error', message, owner: owner.ref, side },
  ];
  if (owner.status === 'failed' && twin.status === 'failed' && haveInputsMoved(twin, owner)) {
    return gap(
      'base',
      'What it reads changes, but it renders neither before nor after. Mend it first.',
    );
  }
  const isUnseen = [owner, twin].every(side => !isRendered(side)) && (owner.inputs ?? twin.inputs);
  if (isUnseen && haveFilesMoved(twin, owner)) {
    return gap('both', 'What it reads changes, but a part of it is not at hand to render it with.');
  }
  const inputs = owner.release ? 'values' : 'variables';
  const lost = head.lostSourceOf(owner, base);
  if (lost) {
    return gap(
      'head',
      `It takes ${inputs} from ${describeRef(lost)}, which this deletes. Unless something else makes that, Flux stops applying it.`,
    );
  }
  const [inHead, inBase] = [head.failedFeederOf(twin, base), base.failedFeederOf(owner, head)];
  const feeder = inHead ?? inBase;
  return feeder
    ? gap(
        inHead ? 'head' : 'base',
        `Its ${inputs} come from ${describeRef(feeder.ref)}, which does not render. Mend that one first.`,
      )
    : [];
}

function haveInputsMoved(before: OwnerRender, after: OwnerRender): boolean {
  return !isSame(before.manifest, after.manifest) || haveFilesMoved(before, after);
}

function haveFilesMoved(before: OwnerRender, after: OwnerRender): boolean {
  const reads = [...before.reads, ...after.reads];
  const contentOf = ({ inputs, digest }: OwnerRender) => {
    const blobs = reads.map(({ repository, files }) =>
      inputs?.artifact.snapshots
        .filter(snapshot => snapshot.repository.url === repository)
        .flatMap(snapshot => files.map(path => snapshot.files.get(path)?.id)),
    );
    return JSON.stringify([digest, blobs.flat().filter(Boolean)]);
  };
  return contentOf(before) !== contentOf(after);
}
