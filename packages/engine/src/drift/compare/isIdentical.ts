import { getOwn, isJsonObject, Json } from '@plumbline/model';
import { Tracked } from '../../secrets/OpaqueValue';
import { isTrackedObject } from '../../secrets/tracked';

/** Whether a value is stored just as it was written, as most are. One that has an opaque part never is. */
export function isIdentical(declared: Tracked | undefined, live: Json | undefined): boolean {
  if (typeof declared !== 'object' || typeof live !== 'object' || live === null) {
    return declared === live;
  }
  if (Array.isArray(declared)) {
    return (
      Array.isArray(live) &&
      declared.length === live.length &&
      declared.every((item, index) => isIdentical(item, live[index]))
    );
  }
  if (!isTrackedObject(declared) || !isJsonObject(live)) {
    return false;
  }
  const keys = Object.keys(declared);
  return (
    keys.length === Object.keys(live).length &&
    keys.every(key => isIdentical(declared[key], getOwn(live, key)))
  );
}
