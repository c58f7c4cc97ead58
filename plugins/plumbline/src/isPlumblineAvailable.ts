import { Entity } from '@backstage/catalog-model';
import { deployedKinds, plumblineAnnotations, rollsUp } from '@plumbline/backstage-plugin-common';

/**
 * Whether an entity gets the card and the tab. Components, Resources, Systems, Domains, Groups and Users do unless they opt
 * out; other kinds need an annotation.
 */
export function isPlumblineAvailable({ kind, metadata: { annotations = {} } }: Entity): boolean {
  if (annotations[plumblineAnnotations.objects]?.trim() === 'none') {
    return false;
  }
  return (
    deployedKinds.includes(kind.toLocaleLowerCase('en-US')) ||
    rollsUp({ kind }) ||
    Object.values(plumblineAnnotations).some(name => name in annotations)
  );
}
