import { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  Entity,
  RELATION_HAS_PART,
  RELATION_MEMBER_OF,
  RELATION_OWNER_OF,
  RELATION_PARENT_OF,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { NotFoundError } from '@backstage/errors';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { rollsUp } from '@plumbline/backstage-plugin-common';
import { ENTITY_FIELDS, isDeployable } from './deployables';

/** The entity that a request is about and, if it rolls others up, those of them that can be deployed. */
export type Subject = { entity: Entity; parts: Entity[] };

/** From each kind, the relations that lead to its parts. */
const WAYS_DOWN: Record<string, string[]> = {
  domain: [RELATION_HAS_PART],
  system: [RELATION_HAS_PART],
  group: [RELATION_OWNER_OF, RELATION_PARENT_OF],
  user: [RELATION_OWNER_OF, RELATION_MEMBER_OF],
};

/** To own a System is not to own its parts, and the teams below a user's are not the user's. */
function waysFrom(entity: Entity, start: Entity): string[] {
  const [kind, startKind] = [entity, start].map(it => it.kind.toLowerCase());
  const isTeam = ['group', 'user'].includes(startKind);
  if (entity === start || !isTeam) {
    return rollsUp(entity) ? WAYS_DOWN[kind] : [];
  }
  if (kind !== 'group') {
    return [];
  }
  return startKind === 'user' ? [RELATION_OWNER_OF] : WAYS_DOWN.group;
}

/** Reads an entity and its parts as the caller. The catalog leaves out what they may not read. */
export async function readSubject(
  catalog: CatalogService,
  ref: string,
  credentials: BackstageCredentials,
): Promise<Subject> {
  const entity = await catalog.getEntityByRef(ref, { credentials });
  if (!entity) {
    throw new NotFoundError(`The catalog has no ${ref} that you may read.`);
  }
  const seen = new Set([stringifyEntityRef(entity)]);
  const parts: Entity[] = [];
  let level = [entity];
  while (level.length > 0) {
    const targets = level.flatMap(from =>
      (from.relations ?? []).filter(({ type }) => waysFrom(from, entity).includes(type)),
    );
    const entityRefs = [...new Set(targets.map(({ targetRef }) => targetRef)).difference(seen)];
    entityRefs.forEach(target => seen.add(target));
    const { items } = entityRefs.length
      ? await catalog.getEntitiesByRefs({ entityRefs, fields: ENTITY_FIELDS }, { credentials })
      : { items: [] };
    level = items.filter(item => item !== undefined);
    parts.push(...level.filter(isDeployable));
  }
  return { entity, parts };
}
