import { hash } from 'node:crypto';
import { BuiltObject } from '@plumbline/kustomize';
import { OpaqueValue, Tracked, TrackedObject } from './OpaqueValue';
import { isEncrypted, withoutSops } from './sops';
import { fingerprint, mapLeaves, opaqueParts, textAt } from './tracked';

/** Stands for a hash suffix that cannot be known. No real name has these characters. */
export const UNKNOWN_SUFFIX = '-??????????';

const REASON = 'the suffix is a hash of what SOPS encrypted';

/**
 * Flux hashes a generated Secret after it has decrypted its files, so the suffix that kustomize gave one here is wrong.
 * The result makes unknown each value of the build that has such a suffix, with a version that follows the ciphertext.
 */
export function unknownSuffixes(
  built: readonly BuiltObject[],
): (manifest: TrackedObject) => TrackedObject {
  const suffixes = built.flatMap(({ manifest, unhashedName }) => {
    const object = unhashedName === undefined ? {} : withoutSops(manifest);
    const content = [object.type ?? null, object.data ?? null, object.stringData ?? null];
    const wrong = textAt(manifest, 'metadata', 'name')?.slice(-UNKNOWN_SUFFIX.length);
    return wrong && opaqueParts(content).some(isEncrypted)
      ? [{ wrong, version: hash('sha256', fingerprint(content)) }]
      : [];
  });

  const inLeaf = (leaf: Tracked): Tracked => {
    const text = textAt(leaf) ?? '';
    const found = suffixes.filter(({ wrong }) => text.includes(wrong));
    if (found.length === 0) {
      return leaf;
    }
    const mend = (some: string) =>
      found.reduce((result, { wrong }) => result.replaceAll(wrong, UNKNOWN_SUFFIX), some);
    const before = leaf instanceof OpaqueValue ? leaf : undefined;
    const template = before ? before.template : text;
    return new OpaqueValue(mend(text), {
      secret: before?.secret,
      unknown: before?.secret ? REASON : mend(before?.unknown ?? `${text} (${REASON})`),
      template: template && mend(template),
      fragments: [UNKNOWN_SUFFIX, ...(before?.revealFragments() ?? [])],
      version: [before, ...found].map(one => one?.version).join(''),
    });
  };
  return manifest =>
    suffixes.length === 0 ? manifest : (mapLeaves(manifest, inLeaf) as TrackedObject);
}
