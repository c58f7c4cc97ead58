import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { FileTree, TreeEntry } from '@plumbline/kustomize';

/** A folder on disk. A build resolves symlinks itself, and so never asks for anything outside it. */
export class DiskTree implements FileTree {
  readonly #entries = new Map<string, TreeEntry | undefined>();

  /** `root` is an absolute path without symlinks. */
  constructor(private readonly root: string) {}

  entry(path: string): TreeEntry | undefined {
    if (!this.#entries.has(path)) {
      this.#entries.set(path, this.#look(join(this.root, path)));
    }
    return this.#entries.get(path);
  }

  read(path: string): Uint8Array {
    return readFileSync(join(this.root, path));
  }

  #look(file: string): TreeEntry | undefined {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) {
      const target = readlinkSync(file);
      return {
        type: 'symlink',
        target: isAbsolute(target) ? relative(dirname(file), target) : target,
      };
    }
    if (stats?.isDirectory()) {
      return { type: 'directory' };
    }
    // Nothing changes within one command, so a file's path says as much as its content.
    return stats?.isFile() ? { type: 'file', size: stats.size, id: file } : undefined;
  }
}
