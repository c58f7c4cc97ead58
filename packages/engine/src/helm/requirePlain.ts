import { describeRef } from '@plumbline/model';
import { ExternalError } from '../ExternalError';
import { Declaration } from '../render/Declaration';
import { opaqueParts, valueAt } from '../secrets/tracked';

/** These fields of a spec go into addresses, arguments and messages, so they must be known, and no secret. */
export function requirePlain({ ref, manifest }: Declaration, fields: string[]): void {
  for (const field of fields) {
    const [part] = opaqueParts(valueAt(manifest, 'spec', field) ?? null);
    if (part) {
      const cause = part.secret ? 'a secret' : 'a variable that is not known';
      throw new ExternalError(
        'release-unknown',
        `Not rendered: spec.${field} of ${describeRef(ref)} is fed by ${cause}. Write it out, or take it from a ConfigMap in Git.`,
      );
    }
  }
}
