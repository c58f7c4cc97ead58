import { InputError, NotFoundError, toError } from '@backstage/errors';
import { describeRef, FieldPath, locateField, parseFieldPath } from '@plumbline/model';
import { Cluster } from '../config/Settings';
import { readObjectDocuments } from '../database/objects';
import { findObject } from '../views/objectIds';
import { Scope } from '../views/Scope';
import type { FieldAddress } from '../worker/explainField';

function readPath(text: string): FieldPath {
  try {
    return parseFieldPath(text);
  } catch (error) {
    throw new InputError(`path: ${toError(error).message}`);
  }
}

/**
 * Finds a field of an object that the caller may see. The path is followed in the stored manifest, whose secrets are
 * hidden, since a selector such as `[value=guess]` would otherwise test one.
 */
export async function findField(
  { db, views }: Scope,
  query: { object: string; path: string },
): Promise<FieldAddress & { cluster: Cluster }> {
  const path = readPath(query.path);
  const found = findObject(views, query.object);
  if (!found) {
    throw new NotFoundError(`No object that you may see has the id ${query.object}.`);
  }
  const { view, owner, object } = found;
  const { manifest } = (await readObjectDocuments(db, [object.id])).get(object.id)!;
  const position = locateField(manifest, path);
  if (!position) {
    throw new NotFoundError(`${describeRef(object.ref)} has no field ${query.path}.`);
  }
  const { branch, revision } = view.render!;
  return {
    cluster: view.cluster,
    branch,
    revision: owner.keptFrom ?? revision,
    owner: owner.ref,
    object: object.ref,
    position,
  };
}
