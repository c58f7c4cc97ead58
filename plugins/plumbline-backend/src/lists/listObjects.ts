import { ObjectSummary, Page } from '@plumbline/backstage-plugin-common';
import { objectKey } from '@plumbline/model';
import { readObjectDocuments } from '../database/objects';
import { itemsIn, objectsIn } from '../views/ClusterView';
import { renderGaps } from '../views/gaps';
import { linkOrigin } from '../views/linkOrigin';
import { objectId } from '../views/objectIds';
import { Scope } from '../views/Scope';
import { pageOf, PageQuery } from './paging';

/** `GET /objects`. */
export async function listObjects(scope: Scope, query: PageQuery): Promise<Page<ObjectSummary>> {
  const { db, hosts, views } = scope;
  const page = pageOf(
    views.flatMap(view => objectsIn(view).map(object => ({ view, ...object }))),
    ({ owner, ref, id }) => [owner.cluster, ref.namespace, ref.kind, ref.name, id],
    query,
    [...scope.problems, ...views.flatMap(renderGaps)],
  );
  const documents = await readObjectDocuments(
    db,
    page.items.map(({ id }) => id),
  );
  const unobserved = new Map(
    views.flatMap(view =>
      itemsIn(view, view.observation?.unobserved).map(
        ({ object, reason, detail }) =>
          [view.cluster.name + objectKey(object), { reason, detail }] as const,
      ),
    ),
  );
  const items = page.items.map(({ view, id, owner, ref }): ObjectSummary => {
    const { manifest, origin, keyValues } = documents.get(id)!;
    const revision = view.rendered.owner(owner)?.keptFrom ?? view.render?.revision;
    return {
      id: objectId({ owner, ref }),
      owner,
      ref,
      origin: linkOrigin(hosts, origin, revision),
      manifest,
      keyValues: keyValues.map(field => ({
        ...field,
        origin: linkOrigin(hosts, field.origin, revision),
      })),
      unobserved: unobserved.get(owner.cluster + objectKey(ref)),
    };
  });
  return { ...page, items };
}
