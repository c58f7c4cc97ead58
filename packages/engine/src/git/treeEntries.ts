/** The first half of each of Git's modes, which gives an entry's type. Any other is a submodule's. */
export const MODES = { file: '100', directory: '040', symlink: '120', absent: '000' };

/** An entry of a tree, or of one below it. */
export interface GitEntry {
  path: string;
  mode: string;
  id: string;
  size?: number;
}

/** A path whose entry differs between two trees. */
export type Edit = { before: GitEntry; after: GitEntry };

/** Reads the output of `git ls-tree -r -t -z`, with or without `-l`. */
export function parseEntries(output: string): GitEntry[] {
  const lines = output.matchAll(/(\d{3})\d{3} \w+ (\w+)(?: +(\S+))?\t([^\0]*)\0/gy);
  return Array.from(lines, line => ({
    mode: line[1],
    id: line[2],
    size: line[3] === undefined ? undefined : Number(line[3]),
    path: line[4],
  }));
}

/** Reads the output of `git diff-tree -r -t -z --no-renames`. */
export function parseEdits(output: string): Edit[] {
  const lines = output.matchAll(/:(\d{3})\d{3} (\d{3})\d{3} (\w+) (\w+) \w+\0([^\0]*)\0/gy);
  return Array.from(lines, ([, oldMode, mode, oldId, id, path]) => ({
    before: { path, mode: oldMode, id: oldId },
    after: { path, mode, id },
  }));
}

/** Whether an entry has content. */
export function isBlob({ mode }: GitEntry): boolean {
  return mode === MODES.file || mode === MODES.symlink;
}
