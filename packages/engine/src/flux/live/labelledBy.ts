import { ObjectRef } from '@plumbline/model';
import { writersOf } from '../../cluster/managedFields';
import { Applier } from '../../drift/owners/Applier';

/** The part of an applier that follows from its labels, `PREFIX/name` and `PREFIX/namespace`. */
export function labelledBy(
  kind: Pick<ObjectRef, 'group' | 'kind'>,
  prefix = kind.group,
): Pick<Applier, 'label' | 'ownerOf' | 'writersOfOwnership'> {
  const label = `${prefix}/name`;
  return {
    label,
    ownerOf: ({ metadata: { labels = {} } }) => {
      const [name, namespace] = [labels[label], labels[`${prefix}/namespace`]];
      return name && namespace ? { ...kind, namespace, name } : undefined;
    },
    writersOfOwnership: object => writersOf(object, ['metadata', 'labels', label]),
  };
}
