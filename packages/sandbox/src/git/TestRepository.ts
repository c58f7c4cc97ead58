import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Workspace } from '../process/Workspace';
import { gitEnvironment } from './gitEnvironment';

/** Contents by path. `null` deletes a file or a folder. */
export type FileChanges = Record<string, string | Uint8Array | null>;

/** A Git repository with a working tree, in a temporary folder. It starts on the branch `main`. */
export class TestRepository {
  private readonly workspace = new Workspace('repository');

  /** The working tree. */
  readonly path = this.workspace.path;

  /** Commits `files`, if there are any. */
  constructor(files?: FileChanges) {
    this.git('init', '--initial-branch=main', '--template=');
    if (files) {
      this.commit(files, 'Start');
    }
  }

  /** Runs Git here, and gives its output without the final newline. */
  git(...args: string[]): string {
    return execFileSync('git', args, {
      cwd: this.path,
      env: gitEnvironment(),
      encoding: 'utf8',
      stdio: 'pipe',
    }).trimEnd();
  }

  /** The text of a file in the working tree. */
  read(path: string): string {
    return readFileSync(join(this.path, path), 'utf8');
  }

  /** Changes the working tree, and commits nothing. */
  write(files: FileChanges): void {
    for (const [path, content] of Object.entries(files)) {
      const file = join(this.path, path);
      if (content === null) {
        rmSync(file, { recursive: true });
      } else {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, content);
      }
    }
  }

  /** Changes the working tree and commits all of it. Gives the commit's id. */
  commit(files: FileChanges, message = 'Change'): string {
    this.write(files);
    this.git('add', '--all');
    // Maintenance would be one more process for each commit, and may outlive the folder.
    this.git('-c', 'maintenance.auto=false', 'commit', '--allow-empty', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** Commits on a branch, which starts from the current one if it is new, then switches back. */
  commitOn(branch: string, files: FileChanges, message?: string): string {
    const branches = this.git('branch', '--format=%(HEAD)%(refname:lstrip=2)').split('\n');
    const current = branches.find(line => line.startsWith('*'))?.slice(1) ?? 'main';
    const exists = branches.some(line => line.slice(1) === branch);
    this.git('switch', ...(exists ? [] : ['--create']), branch);
    const commit = this.commit(files, message);
    this.git('switch', current);
    return commit;
  }

  /** Removes the folder now. Otherwise it goes when this process ends. */
  remove(): Promise<void> {
    return this.workspace.close();
  }
}
