import { Change } from '@plumbline/model';
import { derived } from '../derived';
import { takesNamespace } from '../matching/kinds';
import { ClusterView, selectedIn } from './ClusterView';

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
