import { posix } from 'node:path';
import { BuildCache } from '../BuildCache';
import { amending, BuildError, readingFrom, Source } from '../BuildError';
import { FileTree, Remote, TreeEntry } from '../FileTree';
import { Budget } from './Budget';
import { isWebAddress, parseRepositoryAddress } from './remote';
import { Trail } from './Trail';

/** A path without symlinks, and what is there. */
interface Found {
  path: string;
  entry: TreeEntry | undefined;
}

/** A file that exists. */
export interface File {
  path: string;
  size: number;
  id?: string;
  isRespelled?: boolean;
  source: Source;
}

/** What is needed to read a tree. */
interface FileOptions {
  displayPath?(path: string): string;
  cache?: BuildCache;
}

/** As many as Linux follows. */
const MOST_SYMLINKS = 40;
/** Steps up, and then down by plain names. */
const PLAIN_PATH = /^(?:\.\/|(?:\.\.\/)*)\w[\w.-]*(?:\/\w[\w.-]*)*$/;

/** The top of the remote repository that a path is in, or else of the tree. */
const rootOf = (path: string) => (path.startsWith('\0') ? path.split('/', 1)[0] : '');

/** A build's only way to its tree. No path leaves the root, and every read counts against the limits. */
export class Files {
  readonly #entries = new Map<string, TreeEntry | undefined>([['', { type: 'directory' }]]);

  constructor(
    private readonly tree: FileTree,
    private readonly budget: Budget,
    private readonly trail: Trail,
    private readonly options: FileOptions,
  ) {}

  display(path: string): string {
    return this.options.displayPath?.(path) ?? path;
  }

  /** Follows `reference` from a directory. As in kustomize, `a/../b` is `b` even where `a` is a symlink. */
  find(directory: string, reference: string): Found {
    if (reference.startsWith('/')) {
      throw outside(`The absolute path ${reference}`);
    }
    const near = this.#findPlainly(directory, reference);
    if (near) {
      return near;
    }
    const root = rootOf(directory);
    const ahead = posix
      .join(`.${directory.slice(root.length).replace(/^\/?/, '/')}`, reference)
      .split('/')
      .reverse();
    let path = root;
    let links = 0;
    let culprit = `The path ${reference}`;
    for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      if (name === '..') {
        if (path === root) {
          throw outside(culprit);
        }
        path = path.slice(0, Math.max(path.lastIndexOf('/'), 0));
      } else if (name !== '' && name !== '.') {
        const next = path === '' ? name : `${path}/${name}`;
        const entry = name.includes('\0') ? undefined : this.#entry(next);
        if (entry?.type === 'symlink') {
          culprit = `The symlink ${this.display(next)}`;
          if (entry.target.startsWith('/')) {
            throw outside(culprit);
          }
          if (++links > MOST_SYMLINKS) {
            throw new BuildError('cycle', `${culprit} leads back to itself. Point it at a file.`);
          }
          ahead.push(...entry.target.split('/').reverse());
        } else if (!entry || (entry.type !== 'directory' && ahead.some(rest => rest !== ''))) {
          return { path: posix.join(next, ...ahead.reverse()), entry: undefined };
        } else {
          path = next;
        }
      }
    }
    return { path, entry: this.#entry(path) };
  }

  /** The file that `reference` names, if it names one. */
  findFile(directory: string, reference: string): File | undefined {
    const isRemote = isWebAddress(reference);
    const { path, entry } = isRemote
      ? this.#mount({ type: 'file', url: reference })
      : this.find(directory, reference);
    if (entry?.type !== 'file') {
      return undefined;
    }
    if (!isRemote && rootOf(directory) && !path.startsWith(`${directory}/`)) {
      throw new BuildError(
        'outside-root',
        `In a remote base, kustomize reads no file outside the kustomization's own folder, as ${reference} is. Move it there, or make it a base.`,
      );
    }
    const file = this.display(path);
    this.trail.noteFile(file);
    const { size, id, isRespelled } = entry;
    return { path, size, id, isRespelled, source: line => ({ file, line }) };
  }

  file(directory: string, reference: string): File {
    return this.findFile(directory, reference) ?? this.#failToFind(directory, reference, 'file');
  }

  directory(directory: string, reference: string, wanted = 'folder'): string {
    const address = parseRepositoryAddress(reference);
    if (address) {
      const { path: folder, ...remote } = address;
      const top = this.#mount(remote);
      return top.entry ? this.directory(top.path, `./${folder}`) : failToFetch();
    }
    const { path, entry } = this.find(directory, reference);
    return entry?.type === 'directory' ? path : this.#failToFind(directory, reference, wanted);
  }

  read(file: File): Uint8Array {
    this.#charge(file);
    return this.tree.read(file.path);
  }

  /** Parses a file, or recalls what the parser called `kind` made of the same content. */
  parse<T extends { size: number }>(file: File, kind: string, parse: (bytes: Uint8Array) => T): T {
    this.#charge(file);
    const work = () => readingFrom(file.source, () => parse(this.tree.read(file.path)));
    const { cache } = this.options;
    const { depth, values } = this.budget.limits;
    return cache && file.id
      ? cache.remember(`${kind} ${depth} ${values} ${file.id}`, work)
      : work();
  }

  /** Most references start in a folder that the build has walked to already, and pass only real folders. */
  #findPlainly(directory: string, reference: string): Found | undefined {
    let path = directory;
    let entry = PLAIN_PATH.test(reference) ? this.#entries.get(path) : undefined;
    for (const name of reference.includes('/') ? reference.split('/') : [reference]) {
      if (entry?.type !== 'directory' || (name === '..' && path === rootOf(path))) {
        return undefined;
      }
      if (name === '..') {
        path = path.slice(0, Math.max(path.lastIndexOf('/'), 0));
      } else if (name !== '.') {
        path = path === '' ? name : `${path}/${name}`;
        entry = this.#entry(path);
      }
    }
    return entry?.type === 'symlink' ? undefined : { path, entry };
  }

  #charge({ size, source }: File): void {
    amending(
      () => this.budget.check('fileBytes', size),
      error => {
        error.at = source(1);
      },
    );
    this.budget.spend('totalBytes', size);
  }

  #mount(remote: Remote): Found {
    if (!this.tree.mount) {
      throw new BuildError(
        'unsupported',
        'This is a remote base or file, and a build does not fetch those. Copy it into the repository.',
      );
    }
    const path = this.tree.mount(remote);
    return { path, entry: this.#entry(path) };
  }

  #entry(path: string): TreeEntry | undefined {
    let entry = this.#entries.get(path);
    if (!entry && !this.#entries.has(path)) {
      entry = this.tree.entry(path);
      this.#entries.set(path, entry);
    }
    return entry;
  }

  #failToFind(directory: string, reference: string, wanted: string): never {
    if (isWebAddress(reference)) {
      failToFetch();
    }
    // What has several lines is content in the wrong place, and may be secret.
    const name = /[\n\0]/.test(reference)
      ? 'by this name'
      : this.display(posix.join(directory, reference));
    throw new BuildError(
      'path-not-found',
      `There is no ${wanted} ${name}. Correct the path, or add it.`,
    );
  }
}

function outside(what: string): BuildError {
  return new BuildError(
    'outside-root',
    `${what} leads out of the repository. Keep to files inside it.`,
  );
}

/** The message leaves the address out, as it may hold a token. */
function failToFetch(): never {
  throw new BuildError('remote-missing', 'This remote base or file is not at hand.');
}
