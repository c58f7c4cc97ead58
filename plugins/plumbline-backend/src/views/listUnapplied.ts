import { ChangeSummary, Page } from '@plumbline/backstage-plugin-common';
import { Change, gravityOf, objectKey, Problem } from '@plumbline/model';
import { derived } from '../derived';
import { takesNamespace } from '../matching/kinds';
import { ClusterView, ownersIn, problemsAbout, selectedIn } from './ClusterView';
import { ofCluster, renderGaps } from './gaps';
import { linkChange } from './linkOrigin';
import { driftIn } from './listFindings';
import { falling, pageOf, PageQuery } from './paging';
import { scanProblems } from './scanState';
import { Scope } from './ViewLoader';

const takingNamespaces = derived((changes: Change[]) => changes.filter(takesNamespace));

/** The changes in view that are merged, and that Flux had not applied at the last drift scan. */
export function unappliedIn(view: ClusterView): readonly Change[] {
  const { entity, observation } = view;
  const all = observation?.unapplied.changes ?? [];
  if (!entity) {
    return all;
  }
  const sweeping = takingNamespaces(all).filter(change => entity.selection.goesWith(change));
  return [...new Set([...selectedIn(view, all), ...sweeping])];
}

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
