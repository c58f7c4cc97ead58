import { ObjectSummary } from '@plumbline/backstage-plugin-common';
import { fullName } from '../../wording/names';
import { withNames } from '../places/places';

/** An object with the name that the URL knows it by. Unlike its id, that is the same in every cluster. */
export type NamedObject = ObjectSummary & { name: string };

/** Names the objects of one cluster. */
export function namedObjects(objects: ObjectSummary[]): NamedObject[] {
  return withNames(objects, ({ ref }) => fullName(ref));
}
