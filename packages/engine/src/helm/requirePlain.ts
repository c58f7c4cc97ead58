import { describeRef } from '@plumbline/model';
import { ExternalError } from '../ExternalError';
import { Declaration } from '../render/Declaration';
import { opaqueParts, valueAt } from '../secrets/tracked';

/** These fields go into addresses, arguments and messages, so they must be known, and no secret. */
export function requirePlain({ ref, manifest }: Declaration, fields: string[], map = 'spec'): void {
  for (const field of fields) {
    const [part] = opaqueParts(valueAt(manifest, map, field) ?? null);
    if (part) {
      const cause = part.secret ? 'a secret' : 'a variable that is not known';
      throw new ExternalError(
        'release-unknown',
        `Not rendered: ${map}.${field} of ${describeRef(ref)} is fed by ${cause}. Write it out, or take it from a ConfigMap in Git.`,
      );
    }
  }
}
