import { ObjectRef } from '@plumbline/model';
import { plumblineAnnotations } from './annotations';

/** The kinds of entity that clusters run, in lower case. They are matched without an annotation. */
export const deployedKinds: readonly string[] = ['component', 'resource'];

/** Whether an entity stands for its parts. It is then not matched by its own name. */
export function rollsUp(entity: { kind: string }): boolean {
  return ['domain', 'system', 'group', 'user'].includes(entity.kind.toLocaleLowerCase('en-US'));
}

/** What makes an entity select an object or, of a Kustomization, also all that it applies. */
export function annotationsFor(ref: ObjectRef): Record<string, string> {
  const { group, kind, namespace, name } = ref;
  return group === 'kustomize.toolkit.fluxcd.io' && kind === 'Kustomization'
    ? { [plumblineAnnotations.kustomizations]: `${namespace}/${name}` }
    : { [plumblineAnnotations.objects]: `${kind}/${namespace}/${name}` };
}
