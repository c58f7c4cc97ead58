import { ListProblem } from '@plumbline/backstage-plugin-common';
import { describeRef, objectKey, Problem, Unobserved } from '@plumbline/model';
import {
  bearsOn,
  ClusterView,
  itemsIn,
  ownersIn,
  problemsAbout,
  problemsOn,
  suspectsIn,
} from './ClusterView';
import { observedOwner } from './observedOwner';
import { scanProblems } from './scanState';

/** Problems that concern one cluster, and say so. */
export function ofCluster({ cluster }: ClusterView, problems: readonly Problem[]): ListProblem[] {
  return problems.map(problem => ({ ...problem, cluster: cluster.name }));
}

/** Why it is not certain which objects are in view. */
export function matchGaps(view: ClusterView): ListProblem[] {
  const { cluster, states, entity, rendered } = view;
  const problems = scanProblems(cluster.name, 'git', states.git);
  if (entity?.outcome.status === 'ambiguous') {
    const candidates = entity.outcome.candidates.map(describeRef).join(', ');
    const message = `In ${cluster.name} the name fits ${candidates}. Choose with plumbline/objects.`;
    problems.push({ code: 'ambiguous-match', severity: 'error', message });
  }
  for (const part of entity?.doubtfulParts ?? []) {
    const message = `${part} is left out: its name is ambiguous, or an annotation is invalid.`;
    problems.push({ code: 'part-left-out', severity: 'error', message });
  }
  const [absent, ...more] = entity?.outcome.status === 'matched' ? entity.absentParts : [];
  const failed = absent && rendered.unrendered[0];
  if (failed) {
    const names = more.length > 0 ? `${absent} and ${more.length} more are` : `${absent} is`;
    const message = `${names} not found in ${cluster.name}, but may be in ${describeRef(failed.ref)}, which does not render.`;
    problems.push({ code: 'part-left-out', severity: 'error', message });
  }
  return ofCluster(view, problems);
}

/** Why the owners and objects in view may not be all, or not exact. */
export function renderGaps(view: ClusterView): ListProblem[] {
  const { rendered, entity } = view;
  const isOwn = new Set(suspectsIn(view).map(({ ref }) => objectKey(ref)));
  const problems = problemsAbout(view, isOwn, rendered.problems).filter(
    ({ severity, owner }) =>
      severity === 'error' || (entity?.outcome.status !== 'none' && isOwn.has(objectKey(owner!))),
  );
  const blindSpots = view.visible?.blindSpots.filter(it => bearsOn(view, it)) ?? [];
  return [...matchGaps(view), ...ofCluster(view, [...problems, ...blindSpots])];
}

/** One problem for the objects that have one cause. */
function unobservedProblem(group: Unobserved[]): ListProblem {
  const [{ owner, object, ...cause }] = group;
  const count = group.length;
  return {
    code: 'unobserved',
    severity: 'error',
    message: `${count === 1 ? describeRef(object) : `${count} objects`} in ${owner.cluster} not checked: ${cause.detail}`,
    unobserved: { ...cause, count, ...(count === 1 && { object }) },
  };
}

/** What the last drift scan could not see of the view. */
export function driftGaps(view: ClusterView): ListProblem[] {
  const { observation, entity } = view;
  if (!observation) {
    return [];
  }
  const owners = ownersIn(view).map(({ ref }) => ref);
  const problems = entity
    ? problemsOn(view, owners.map(objectKey), observation.problems)
    : observation.problems;
  const unobserved = itemsIn(view, observation.unobserved);
  const unread = [...Map.groupBy(unobserved, it => it.detail).values()].map(unobservedProblem);
  const accountedFor = new Set(
    [
      ...unobserved.map(({ owner }) => owner),
      ...problems.flatMap(({ owner, severity }) => (owner && severity === 'error' ? [owner] : [])),
    ].map(objectKey),
  );
  const unchecked = owners
    .filter(owner => !observedOwner(view, owner)?.checked && !accountedFor.has(objectKey(owner)))
    .map((owner): Problem => ({
      code: 'owner-not-checked',
      severity: 'error',
      message: `The last drift scan did not check ${describeRef(owner)}.`,
      owner,
    }));
  return ofCluster(view, [...problems, ...unread, ...unchecked]);
}
