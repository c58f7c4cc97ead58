import { describeRef, ObjectRef, objectKey } from '@plumbline/model';
import { ExternalError } from '../../ExternalError';
import { readHelmChart } from '../../helm/chart/readHelmChart';
import { ProblemError } from '../../ProblemError';
import { remembered } from '../../remembered';
import { Declarations } from '../../render/Declaration';
import { textAt } from '../../secrets/tracked';
import type { Discovery } from '../discoverOwners';
import { GIT_REPOSITORY } from '../kinds';
import { Artifact } from './Artifact';
import { blame } from './blame';
import { readExternalArtifact } from './readExternalArtifact';
import { readGitRepository } from './readGitRepository';
import { readOciRepository } from './readOciRepository';
import { RemoteBases } from './RemoteBases';
import { Repositories } from './Repositories';
import { external, SourceReading, SourceVersion } from './SourceReading';

const READERS = new Map([
  ['GitRepository', readGitRepository],
  ['OCIRepository', readOciRepository],
  ['ExternalArtifact', readExternalArtifact],
  ['HelmChart', readHelmChart],
]);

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
  readonly remoteBases: RemoteBases;
  readonly #repositories: Repositories;
  readonly #asked = new Map<string, Promise<Artifact>>();
  /** Only what is finished is shared between readings, as two that waited for each other would never end. */
  readonly #finished = new Map<string, Artifact>();

  /** `rootSource` is `snapshot`, whatever its URL and ref say. Sources that follow the branch of `other` read that. */
  constructor(
    private readonly discovery: Discovery,
    private readonly rootSource: ObjectRef,
    private readonly declarations: Declarations,
  ) {
    this.#repositories = new Repositories(discovery, () => {
      const ref = (field: string) =>
        textAt(declarations.find(rootSource)?.manifest, 'spec', 'ref', field);
      return ref('name')?.replace(/^refs\/heads\//, '') ?? ref('branch');
    });
    this.remoteBases = new RemoteBases(this.#repositories, discovery.remotes);
  }

  /** The files of a source. With a commit or a digest, in that state, whatever the source's ref. */
  artifactOf(source: ObjectRef, at?: string | SourceVersion): Promise<Artifact> {
    const version = versionOf(at);
    return remembered(this.#asked, keyOf(source, version), () => this.#read(source, version, []));
  }

  async #read(source: ObjectRef, version: SourceVersion | undefined, via: ObjectRef[]) {
    const chain = [...via, source];
    if (via.some(it => objectKey(it) === objectKey(source))) {
      const message = `These sources are made from each other: ${chain.map(describeRef).join(' > ')}. Remove one of the references.`;
      throw new ProblemError('cycle', message);
    }
    const reader = READERS.get(source.kind);
    if (!reader) {
      throw external(source, 'is of a kind that is not read');
    }
    const reading: SourceReading = {
      source,
      version,
      isRoot: objectKey(source) === objectKey(this.rootSource),
      entry: this.discovery.entry,
      remotes: this.discovery.remotes,
      repositories: this.#repositories,
      declarations: this.declarations,
      part: async (part, given) =>
        this.#read(part, version && (versionOf(given) ?? (await this.#liveVersionOf(part))), chain),
    };
    const key = keyOf(source, version);
    const artifact =
      this.#finished.get(key) ?? (await reader(reading).catch(error => blame(error, reading)));
    this.#finished.set(key, artifact);
    return artifact;
  }

  /** An owner's status names one revision only. Of its other parts, the best witness is each source's own. */
  async #liveVersionOf(source: ObjectRef): Promise<SourceVersion | undefined> {
    const { applied } = this.discovery;
    if (!applied?.revisionOf) {
      return undefined;
    }
    const version = versionOf(await applied.revisionOf(source));
    const manifest = this.declarations.find(source)?.manifest;
    const isPinned = ['commit', 'digest'].some(field => textAt(manifest, 'spec', 'ref', field));
    if (!version && !isPinned) {
      const message = `It is not known which revision of ${describeRef(source)} it applied.`;
      throw new ExternalError('unknown-revision', message);
    }
    return version;
  }
}

function versionOf(at?: string | SourceVersion): SourceVersion | undefined {
  if (typeof at === 'string') {
    return at.startsWith('sha256:') ? { digest: at } : { commit: at };
  }
  return at?.commit || at?.digest ? { commit: at.commit, digest: at.digest } : undefined;
}

function keyOf(source: ObjectRef, version?: SourceVersion): string {
  return objectKey(source) + JSON.stringify(version);
}
