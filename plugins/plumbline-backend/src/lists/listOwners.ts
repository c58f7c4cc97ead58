import { Entity } from '@backstage/catalog-model';
import { OwnerSummary, Page } from '@plumbline/backstage-plugin-common';
import { objectKey, ownerKey, OwnerRef } from '@plumbline/model';
import { StoredOwner } from '../database/renders';
import { isHelmRelease, isKustomization } from '../matching/kinds';
import { ObjectFacts } from '../matching/ObjectFacts';
import { ClusterView, itemsIn, ownersIn } from '../views/ClusterView';
import { filesRead, storedAt, summarizeFile } from '../views/filesRead';
import { findingsIn } from '../views/findingsIn';
import { renderGaps } from '../views/gaps';
import { linkOrigin } from '../views/linkOrigin';
import { observedOwner } from '../views/observedOwner';
import { breaksIt, pullRequestsIn } from '../views/pullRequestsIn';
import { PullRequestScope, Scope } from '../views/Scope';
import { readClaims } from './claims';
import { contentsOf } from './contentsOf';
import { oneByOne } from './inTurns';
import { isUnchecked } from './isUnchecked';
import { pageOf, PageQuery } from './paging';

/** Only a Kustomization is built from a commit, and not every one. */
function sourceOf({ hosts }: Scope, view: ClusterView, owner: StoredOwner): OwnerSummary['source'] {
  const { ref, status, repository, branch, revision, digest } = owner;
  if (status === 'external' || digest || !isKustomization(ref)) {
    return undefined;
  }
  if (repository) {
    return revision ? { repository: hosts.repositoryOf(repository), branch, revision } : undefined;
  }
  return {
    repository: view.render!.repository,
    branch: branch ?? (revision ? undefined : view.render!.branch),
    revision: revision ?? storedAt(view, owner),
  };
}

function summarize(
  scope: Scope,
  view: ClusterView,
  owner: StoredOwner,
): Omit<OwnerSummary, 'counts'> {
  const { hosts } = scope;
  const { ref, status, suspended, interval, chart } = owner;
  const readAt = storedAt(view, owner);
  return {
    ref,
    status,
    parents: view.rendered.parentsOf(ref),
    origin: linkOrigin(hosts, owner.origin, readAt),
    suspended,
    dependsOn: owner.dependsOn.map(other => ({
      ref: { cluster: ref.cluster, ...other },
      found: scope.ownerOf(ref.cluster, other) !== undefined,
    })),
    interval,
    source: sourceOf(scope, view, owner),
    chart,
    values: linkOrigin(hosts, owner.values, readAt),
    objectCount: view.rendered.objectsOf(ref).length,
    files: filesRead(scope, view, owner).map(read => summarizeFile(scope, read)),
    live: observedOwner(view, ref)?.live,
    problems: [...owner.problems],
  };
}

/** Gives the counts of any owner. A pull request counts where it changes an object, the owner's own, or breaks it. */
async function readCounts(scope: PullRequestScope) {
  const open = (await findingsIn(scope)).filter(({ state }) => state === 'open');
  const findings = Map.groupBy(open, ({ owner }) => ownerKey(owner));
  const touched = pullRequestsIn(scope).flatMap(({ changes, problems }) => {
    const owners = [
      ...changes.flatMap(({ owner, object, previousOwner = owner }) => [
        owner,
        previousOwner,
        { ...object, cluster: owner.cluster },
      ]),
      ...problems.filter(breaksIt).flatMap(({ owner }) => owner ?? []),
    ];
    return [...new Set(owners.map(ownerKey))];
  });
  const pulls = Map.groupBy(touched, key => key);
  // While Flux is behind, an owner may have objects that the branch has not.
  const unread = Map.groupBy(
    scope.views.flatMap(view =>
      itemsIn(view, view.observation?.unobserved).filter(
        ({ object }) => !view.rendered.has(object),
      ),
    ),
    ({ owner }) => ownerKey(owner),
  );
  return (view: ClusterView, owner: OwnerRef): OwnerSummary['counts'] => {
    const key = ownerKey(owner);
    const refs = view.rendered
      .objectsOf(owner)
      .map(({ ref }) => ref)
      .filter(object => view.entity?.selection.has({ owner, object }) ?? true);
    const unchecked = refs.filter(ref => isUnchecked(view, ref));
    return {
      pullRequests: pulls.get(key)?.length ?? 0,
      openFindings: findings.get(key)?.length ?? 0,
      uncheckedObjects: unchecked.length + (unread.get(key)?.length ?? 0),
      unexpandedCharts: refs.filter(ref => view.rendered.isUnexpanded(ref)).length,
    };
  };
}

/** Leaves out an owner that only holds other owners, and a release whose parent is unclaimed and stands for it. */
async function unclaimedIn(view: ClusterView, entities: Entity[]): Promise<StoredOwner[]> {
  const claimed = new Set(
    await readClaims(view, entities, it => [...it.match.selection.ownerKeys]),
  );
  return ownersIn(view).filter(owner => {
    if (claimed.has(objectKey(owner.ref))) {
      return false;
    }
    if (owner.parent && isHelmRelease(owner.ref)) {
      return claimed.has(objectKey(owner.parent));
    }
    const { runners, isParent } = contentsOf(owner, view.rendered.index);
    return runners.length > 0 || !isParent;
  });
}

/** `GET /owners`. Parents come before their children. With `unclaimedBy`, only those that deploy none of these. */
export async function listOwners(
  scope: PullRequestScope,
  query: PageQuery & { file?: string; object?: string },
  unclaimedBy?: Entity[],
): Promise<Page<OwnerSummary>> {
  const { file, object } = query;
  const isWanted = ({ ref, unhashedName }: ObjectFacts) =>
    [ref.name, unhashedName].some(
      name => name && object === `${ref.kind}/${ref.namespace}/${name}`,
    );
  const owners = await oneByOne(scope.views, async view =>
    (unclaimedBy ? await unclaimedIn(view, unclaimedBy) : ownersIn(view))
      .filter(
        owner => file === undefined || filesRead(scope, view, owner).some(it => it.file === file),
      )
      .filter(
        owner => object === undefined || view.rendered.index.appliedBy(owner.ref).some(isWanted),
      )
      .map(owner => ({ view, owner })),
  );
  const page = pageOf(
    owners,
    ({ view, owner: { ref } }) => [
      ref.cluster,
      ...[...view.rendered.parentsOf(ref), ref].map(
        step => `${step.namespace} ${step.name} ${step.kind}`,
      ),
    ],
    query,
    [...scope.problems, ...scope.views.flatMap(renderGaps)],
  );
  const countsOf = await readCounts(scope);
  const items = page.items.map(({ view, owner }) => ({
    ...summarize(scope, view, owner),
    counts: countsOf(view, owner.ref),
  }));
  return { ...page, items };
}
