/** Reads `main@sha1:HEX`, `sha1:HEX` and the older `main/HEX`. A `sha256` is a commit only if Git gave it. */
export function commitIn(revision: string | undefined, isFromGit: boolean): string | undefined {
  const sha1 = /(?:^|\/|(?:^|@)sha1:)([0-9a-f]{40})$/.exec(revision ?? '');
  const sha256 = isFromGit ? /(?:^|@)sha256:([0-9a-f]{64})$/.exec(revision ?? '') : null;
  return (sha1 ?? sha256)?.[1];
}

/** Reads `tag@sha256:HEX` and `sha256:HEX`. */
export function digestIn(revision: string | undefined): string | undefined {
  return /(?:^|@)(sha256:[0-9a-f]{64})$/.exec(revision ?? '')?.[1];
}
