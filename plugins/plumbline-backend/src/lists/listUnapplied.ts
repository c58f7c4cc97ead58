import { ChangeSummary, Page } from '@plumbline/backstage-plugin-common';
import { gravityOf, objectKey, Problem } from '@plumbline/model';
import { ClusterView, ownersIn, problemsAbout } from '../views/ClusterView';
import { driftIn } from '../views/findingsIn';
import { ofCluster, renderGaps } from '../views/gaps';
import { linkChange } from '../views/linkOrigin';
import { scanProblems } from '../views/scanState';
import { Scope } from '../views/Scope';
import { unappliedIn } from '../views/unappliedIn';
import { falling, pageOf, PageQuery } from './paging';

function unappliedGaps(view: ClusterView): Problem[] {
  const { cluster, states, render, observation, entity } = view;
  const all = observation?.unapplied.problems ?? [];
  const problems = [
    ...scanProblems(cluster.name, 'drift', states.drift),
    ...(entity
      ? problemsAbout(view, new Set(ownersIn(view).map(({ ref }) => objectKey(ref))), all)
      : all),
    ...(entity ? renderGaps(view).filter(({ severity }) => severity === 'error') : []),
  ];
  const hasMoved = observation && render && render.revision !== observation.revision;
  if (hasMoved && states.git.lastSuccessAt! > states.drift.lastSuccessAt!) {
    const message = `The branch of ${cluster.name} has moved since the last drift scan.`;
    problems.push({ code: 'diff-pending', severity: 'error', message });
  }
  return ofCluster(view, problems);
}

/** `GET /changes?unapplied=true`. The gravest come first. */
export function listUnapplied(scope: Scope, query: PageQuery): Page<ChangeSummary> {
  const drift = driftIn(scope);
  const page = pageOf(
    scope.views.flatMap(unappliedIn).map(change => drift.annotate(change)),
    change => {
      const { owner, object } = change;
      const names = [owner.cluster, object.namespace, object.kind, object.name, object.group];
      return [falling(gravityOf(change)), ...names, owner.namespace, owner.name];
    },
    query,
    [...scope.problems, ...scope.views.flatMap(unappliedGaps)],
  );
  return { ...page, items: page.items.map(change => linkChange(scope.hosts, change)) };
}
