import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GitCommand } from './GitCommand';

/** A temporary folder for the objects that git makes in someone's clone, which is never written to. */
export class Scratch {
  #folder?: string;

  constructor(private readonly git: GitCommand) {}

  /** Gives the folder. From here on, new objects go there. */
  async open(): Promise<string> {
    if (!this.#folder) {
      const objects = await this.git.pathOf('objects');
      this.#folder = await mkdtemp(join(tmpdir(), 'plumbline-'));
      this.git.setEnv({
        GIT_OBJECT_DIRECTORY: this.#folder,
        GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
      });
    }
    return this.#folder;
  }

  remove(): void {
    if (this.#folder) {
      rmSync(this.#folder, { recursive: true, force: true });
    }
  }
}
