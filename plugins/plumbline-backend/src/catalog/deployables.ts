import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { CATALOG_FILTER_EXISTS } from '@backstage/catalog-client';
import { Entity, RELATION_OWNED_BY } from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { deployedKinds, plumblineAnnotations } from '@plumbline/backstage-plugin-common';

/** All that matching and rolling up need of an entity. */
export const ENTITY_FIELDS = [
  'kind',
  'metadata.name',
  'metadata.namespace',
  'metadata.annotations',
  'relations',
];

const ANNOTATIONS = Object.values(plumblineAnnotations);

/** Whether an entity is of a kind that clusters run. */
export const isOfDeployedKind = ({ kind }: Entity) => deployedKinds.includes(kind.toLowerCase());

/** Whether an entity may have objects of its own: by its kind, or by one of our annotations. */
export function isDeployable(entity: Entity): boolean {
  const { annotations = {} } = entity.metadata;
  return isOfDeployedKind(entity) || ANNOTATIONS.some(name => name in annotations);
}

/** The refs of the Groups and Users that own an entity. */
export function teamsOf({ relations = [] }: Entity): string[] {
  return relations.filter(({ type }) => type === RELATION_OWNED_BY).map(it => it.targetRef);
}

/** Every entity that may have objects of its own, and that these credentials may read. */
export async function readDeployables(
  catalog: CatalogService,
  credentials: BackstageCredentials,
): Promise<Entity[]> {
  const filter = [
    { kind: [...deployedKinds] },
    ...ANNOTATIONS.map(name => ({ [`metadata.annotations.${name}`]: CATALOG_FILTER_EXISTS })),
  ];
  const entities: Entity[] = [];
  for await (const page of catalog.streamEntities(
    { filter, fields: ENTITY_FIELDS },
    { credentials },
  )) {
    entities.push(...page);
  }
  return entities;
}
