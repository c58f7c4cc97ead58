import { LRUCache } from 'lru-cache';
import { Observation } from '../database/findings';
import { derived } from '../derived';
import { Grant } from '../permissions/Grant';
import { anywhereIn } from '../permissions/places';
import { VisiblePart } from '../permissions/VisiblePart';
import { ClusterView } from './ClusterView';
import { RenderedCluster } from './RenderedCluster';

const REMEMBERED_GRANTS = 20;

/** A team's members have equal conditions, and a render serves many requests. */
const partsOf = derived(
  (rendered: RenderedCluster) =>
    new LRUCache<string, VisiblePart, Grant>({
      max: REMEMBERED_GRANTS,
      memoMethod: (_conditions, _stale, { context }) => new VisiblePart(rendered, context),
    }),
);

const shownOf = derived((all: Observation, visible: VisiblePart) => visible.observation(all));

/** The part of a cluster that a grant shows. None, when its conditions rule the cluster out. */
export function restrict(view: ClusterView, grant: Grant): ClusterView | undefined {
  const anywhere = anywhereIn(view.cluster.name);
  if (grant.allows(anywhere)) {
    return view;
  }
  if (!grant.mayAllow(anywhere)) {
    return undefined;
  }
  const visible = partsOf(view.rendered).memo(grant.conditions!, { context: grant });
  const observation = view.observation && shownOf(view.observation, visible);
  return { ...view, visible, rendered: visible.rendered, observation };
}
