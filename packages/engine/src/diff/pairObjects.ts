import { objectKey, ownerKey } from '@plumbline/model';
import { appliedKeyOf, OwnedObject } from './DiffSide';

/** One object on the two sides of a diff. It has at least one. */
export type ObjectPair =
  { before: OwnedObject; after?: OwnedObject } | { before?: undefined; after: OwnedObject };

type Identity = (owned: OwnedObject) => string | undefined;

const byName: Identity = ({ owner, object }) =>
  owner.destination + appliedKeyOf(object) + (object.role === 'hook' ? 'hook' : '');
/** Only a generator's suffix is looked past. A hand-written name that resembles one is a name. */
const byUnhashedName: Identity = ({ owner, object: { ref, unhashedName } }) =>
  unhashedName && owner.destination + objectKey({ ...ref, name: unhashedName });
const inOneOwner =
  (identity: Identity): Identity =>
  owned => {
    const id = identity(owned);
    return id && ownerKey(owned.owner.ref) + id;
  };

/** The closest kinship first. */
const IDENTITIES = [inOneOwner(byName), inOneOwner(byUnhashedName), byName, byUnhashedName];

/** Finds which objects of one cluster are the same on both sides, across a new hash suffix and a change of owner, but not of destination. */
export function pairObjects(before: OwnedObject[], after: OwnedObject[]): ObjectPair[] {
  const unpaired = new Set(before);
  const partners = new Map<OwnedObject, OwnedObject>();
  for (const identity of IDENTITIES) {
    const candidates = Map.groupBy(unpaired, identity);
    candidates.delete(undefined);
    for (const owned of after.filter(one => !partners.has(one))) {
      const partner = candidates.get(identity(owned))?.shift();
      if (partner) {
        partners.set(owned, partner);
        unpaired.delete(partner);
      }
    }
  }
  return [
    ...after.map(owned => {
      const partner = partners.get(owned);
      return partner ? { before: partner, after: owned } : { after: owned };
    }),
    ...[...unpaired].map(owned => ({ before: owned })),
  ];
}
