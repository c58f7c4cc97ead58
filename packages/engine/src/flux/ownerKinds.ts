import { ObjectRef } from '@plumbline/model';
import { renderRelease } from '../helm/renderRelease';
import { byKind } from '../render/byKind';
import { OwnerRender, RenderedObject } from '../render/types';
import { ClusterContext, OwnerTask } from './ClusterContext';
import { HELM_RELEASE, isKind, Kind, KUSTOMIZATION } from './kinds';
import { RESOURCE_SET } from './operator/kinds';
import { renderResourceSet } from './operator/renderResourceSet';
import { renderKustomization } from './renderKustomization';

/** A kind of object that applies other objects. */
export interface OwnerKind {
  kind: Kind;
  render(task: OwnerTask, context: ClusterContext): Promise<OwnerRender>;
  /** By default, it always is. */
  isEnabled?(context: ClusterContext): boolean;
  /** Its owners are rendered side by side, and only once what feeds them has settled. */
  isCostly?: boolean;
}

const OWNER_KINDS: OwnerKind[] = [
  { kind: KUSTOMIZATION, render: renderKustomization },
  { kind: RESOURCE_SET, render: renderResourceSet },
  {
    kind: HELM_RELEASE,
    render: renderRelease,
    isEnabled: ({ helm }) => helm !== undefined,
    isCostly: true,
  },
];

/** The objects that may be owners. Most renders have none. */
export function ownersAmong(objects: readonly RenderedObject[]): RenderedObject[] {
  const present = byKind(objects);
  const kinds = OWNER_KINDS.map(({ kind }) => kind.kind).filter(kind => present.has(kind));
  return kinds.length > 0 ? objects.filter(({ ref }) => kinds.includes(ref.kind)) : [];
}

/** How an object is rendered, if it is an owner. */
export function ownerKindOf(ref: ObjectRef, context: ClusterContext): OwnerKind | undefined {
  return OWNER_KINDS.find(
    ({ kind, isEnabled }) => isKind(ref, kind) && (isEnabled?.(context) ?? true),
  );
}
