import { describeRef, ObjectRef, objectKey } from '@plumbline/model';
import { ExternalError } from '../../ExternalError';
import { GitRepository } from '../../git/GitRepository';
import { Snapshot } from '../../git/Snapshot';
import { ProblemError } from '../../ProblemError';
import { Declarations } from '../../render/Declaration';
import { scrub } from '../../secrets/inheritOpacity';
import { OpaqueValue } from '../../secrets/OpaqueValue';
import { opaqueParts } from '../../secrets/tracked';
import type { Discovery } from '../discoverOwners';
import { ARTIFACT_GENERATOR, GIT_REPOSITORY, isKind } from '../kinds';
import { artifactGeneratorSpec, GitRepositorySpec, gitRepositorySpec, readSpec } from '../specs';
import { Artifact } from './Artifact';
import { aliasOf, generateArtifact } from './generateArtifact';
import { GitArtifact } from './GitArtifact';

/** The source that a reference in `namespace` means. */
export function sourceOf(
  reference: { kind: string; name: string; namespace?: string },
  namespace: string,
): ObjectRef {
  return {
    group: GIT_REPOSITORY.group,
    kind: reference.kind,
    namespace: reference.namespace || namespace,
    name: reference.name,
  };
}

/** The sources of one cluster, in one pass over its owners. */
export class Sources {
  private readonly repository: GitRepository;
  private readonly snapshot: Snapshot;
  private readonly other?: Snapshot;
  readonly #artifacts = new Map<string, Promise<Artifact>>();

  /** `rootSource` is `snapshot`, whatever its URL and ref say. Sources that follow the branch of `other` read that. */
  constructor(
    { repository, snapshot, other }: Discovery,
    private readonly rootSource: ObjectRef,
    private readonly declarations: Declarations,
  ) {
    this.repository = repository;
    this.snapshot = snapshot;
    this.other = other;
  }

  /** The files of a source; at `commit` when one is given, whatever the source's ref. */
  artifactOf(source: ObjectRef, commit?: string): Promise<Artifact> {
    const key = `${objectKey(source)} ${commit}`;
    const artifact =
      this.#artifacts.get(key) ??
      (source.kind === 'ExternalArtifact'
        ? this.#generated(source, commit)
        : this.#fromGit(source, commit));
    this.#artifacts.set(key, artifact);
    return artifact;
  }

  async #fromGit(source: ObjectRef, commit?: string): Promise<Artifact> {
    if (!isKind(source, GIT_REPOSITORY)) {
      throw external(source, 'is not a Git repository');
    }
    const spec = this.#gitSpec(source);
    const isRoot = objectKey(source) === objectKey(this.rootSource);
    if (!isRoot && !spec) {
      throw external(source, 'is not declared in this repository');
    }
    if (!isRoot && spec && !this.repository.isAt(spec.url)) {
      throw external(source, "has a URL that is none of this repository's remotes");
    }
    if (spec?.include?.length || spec?.recurseSubmodules) {
      throw unsupported(source, spec.recurseSubmodules ? 'spec.recurseSubmodules' : 'spec.include');
    }
    const snapshot = await (
      isRoot || commit ? this.#at(commit) : this.#follow(source, spec?.ref)
    ).catch(error => {
      throw scrubbed(error, opaqueParts(this.declarations.find(source)?.manifest ?? null));
    });
    return GitArtifact.of(snapshot, spec ?? {});
  }

  async #at(revision?: string, branch?: string): Promise<Snapshot> {
    const isHere = revision === undefined || revision === this.snapshot.revision;
    return isHere ? this.snapshot : this.repository.snapshot(revision, { branch });
  }

  #gitSpec(source: ObjectRef): GitRepositorySpec | undefined {
    const declaration = this.declarations.find(source);
    return declaration && readSpec(gitRepositorySpec, declaration);
  }

  /** What a ref points to. */
  async #follow(source: ObjectRef, ref: GitRepositorySpec['ref'] = {}): Promise<Snapshot> {
    if (ref.commit) {
      return this.#at(ref.commit);
    }
    if (!ref.name && ref.semver) {
      throw unsupported(source, 'spec.ref.semver');
    }
    const name =
      ref.name || (ref.tag ? `refs/tags/${ref.tag}` : `refs/heads/${ref.branch || 'master'}`);
    const branch = /^refs\/heads\/(.*)/.exec(name)?.[1];
    if (branch === undefined) {
      return this.#at(name);
    }
    if (branch === this.other?.branch) {
      return this.other;
    }
    if (await this.#isRendered(branch)) {
      return this.snapshot;
    }
    const fetched = await this.repository.resolve(`refs/remotes/origin/${branch}`);
    return this.#at(fetched ?? name, branch);
  }

  async #isRendered(branch: string): Promise<boolean> {
    const rootRef = this.#gitSpec(this.rootSource)?.ref;
    const known = [
      this.snapshot.branch,
      rootRef?.name?.replace(/^refs\/heads\//, '') ?? rootRef?.branch,
    ].filter(Boolean);
    return known.length > 0
      ? known.includes(branch)
      : branch === (await this.repository.defaultBranch());
  }

  async #generated(source: ObjectRef, commit?: string): Promise<Artifact> {
    const generators = this.declarations
      .findAll({ ...ARTIFACT_GENERATOR, namespace: source.namespace })
      .map(declaration => ({ declaration, spec: readSpec(artifactGeneratorSpec, declaration) }));
    for (const { declaration, spec } of generators.filter(
      generator => !generator.spec.pathPattern,
    )) {
      const operations = spec.artifacts.find(artifact => artifact.name === source.name)?.copy;
      if (!operations) {
        continue;
      }
      const copies = [];
      for (const operation of operations) {
        const aliased = spec.sources.find(({ alias }) => alias === aliasOf(operation));
        if (!aliased) {
          const { file, line } = declaration.originOf(['spec', 'sources']) ?? {};
          const message = `${describeRef(declaration.ref)} has no source "${aliasOf(operation)}". Add it to spec.sources.`;
          throw new ProblemError('invalid-source', message, { file, line });
        }
        copies.push({
          operation,
          source: await this.#fromGit(sourceOf(aliased, source.namespace), commit),
        });
      }
      return generateArtifact(copies);
    }
    const patterned = generators.find(({ spec }) => spec.pathPattern);
    throw patterned
      ? unsupported(patterned.declaration.ref, 'spec.pathPattern')
      : external(source, 'is made by no ArtifactGenerator of this repository');
  }
}

/** Git's errors quote the ref, which a Secret's variable may have fed. */
function scrubbed(error: unknown, secrets: OpaqueValue[]): unknown {
  return error instanceof ProblemError
    ? new ProblemError(error.problem.code, scrub(error.message, secrets))
    : error;
}

function external(source: ObjectRef, reason: string): ProblemError {
  return new ExternalError(
    'external-source',
    `Not rendered: its source ${describeRef(source)} ${reason}.`,
  );
}

function unsupported(source: ObjectRef, field: string): ProblemError {
  return new ProblemError(
    'unsupported',
    `${describeRef(source)} uses ${field}, which is not supported.`,
  );
}
