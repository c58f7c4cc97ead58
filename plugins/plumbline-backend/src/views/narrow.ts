import { plumblineAnnotations } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { Subject } from '../catalog/Subject';
import { matchEntity } from '../matching/matchEntity';
import { ObjectIndex } from '../matching/ObjectIndex';
import { BadAnnotation, Entry, readSelector, Selector } from '../matching/Selector';
import { HIDDEN_FAILURE } from '../permissions/hiddenFailure';
import { ClusterView } from './ClusterView';

/** A cluster as an entity sees it, with the entities that it rolls up. */
export function viewFor(
  view: ClusterView,
  selector: Selector,
  parts: Selector[] = [],
): ClusterView {
  const { cluster, rendered } = view;
  const matchIn = (index: ObjectIndex) => matchEntity(selector, index, { cluster, parts });
  return { ...view, entity: { ...matchIn(rendered.index), selector, matchIn } };
}

const isBlind = ({ render, rendered, visible }: ClusterView) =>
  !render || rendered.unrendered.length > 0 || Boolean(visible?.blindSpots.length);

/** The entries that select nothing in any cluster. */
function idleEntries({ entries }: Selector, views: ClusterView[]): Entry[] {
  return entries.filter(entry => views.every(view => view.rendered.index.find(entry).length === 0));
}

/** Such an entry may be right, and select what is hidden. It may also select what does not render. */
function doubtAbout({ annotation, text }: Entry): Problem {
  const message = `${annotation}: ${text} selects nothing that you may see, but may be in a Kustomization or chart that does not render.`;
  return { ...HIDDEN_FAILURE, message };
}

/** An entity says itself what it is part of, so the cluster that it registers does not come along unasked. */
function unnamedClusters(fleet: ClusterView[], whole: Selector, parts: Selector[]): Problem[] {
  return fleet
    .map(({ cluster }) => cluster)
    .filter(it => whole.admits(it) && !whole.reaches(it) && parts.some(part => part.reaches(it)))
    .map(({ name, registeredBy }) => ({
      code: 'part-left-out',
      severity: 'error',
      message: `The cluster that ${registeredBy} registers is left out. To take it in, set plumbline/clusters to "*, ${name}".`,
    }));
}

/** The clusters as an entity sees them, and why others are `leftOut`. For a restricted caller, an annotation that selects nothing may be right. */
export function narrow(
  fleet: ClusterView[],
  { entity, parts: partEntities }: Subject,
  { isRestricted }: { isRestricted: boolean },
): { views: ClusterView[]; problems: Problem[]; leftOut: Problem[] } {
  const selector = readSelector(entity);
  const parts = partEntities.map(readSelector);
  const reached = fleet.filter(({ cluster }) => selector.reaches(cluster));
  const candidates = reached.length > 0 ? reached : fleet.filter(it => !it.cluster.registeredBy);
  if (reached.length === 0 && plumblineAnnotations.clusters in selector.annotations) {
    selector.invalid ??= {
      annotation: plumblineAnnotations.clusters,
      message: `It selects no cluster${isRestricted ? ' that you may see' : ''}.`,
    };
  }
  const idle = selector.invalid ? [] : idleEntries(selector, candidates);
  const hasGaps = candidates.some(isBlind);
  const mistakes: BadAnnotation[] = selector.invalid
    ? [selector.invalid]
    : (isRestricted ? [] : idle).map(({ annotation, text }) => ({
        annotation,
        message: `${text} selects nothing${hasGaps ? ' in what has rendered' : ''}.`,
      }));
  const views = candidates.map(view => viewFor(view, selector, parts));
  for (const match of views.map(view => view.entity!)) {
    if (match.outcome.status === 'none' && mistakes.length > 0) {
      match.outcome = { status: 'bad-annotation', ...mistakes[0] };
    }
  }
  const problems = (selector.optedOut ? [] : mistakes).map(({ annotation, message }): Problem => ({
    code: 'bad-annotation',
    severity: 'error',
    message: `${annotation}: ${message}`,
  }));
  const isFound = views.some(view => view.entity!.outcome.status === 'matched');
  const doubts = isRestricted && isFound && hasGaps ? idle.map(doubtAbout) : [];
  return {
    views,
    problems: [...problems, ...doubts],
    leftOut: unnamedClusters(fleet, selector, parts),
  };
}
