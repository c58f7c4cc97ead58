import { readFile } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { ExternalError } from '../../ExternalError';
import { pullArtifact } from '../../fetch/oci';
import { unpack } from '../../fetch/unpack';
import { Snapshot } from '../../git/Snapshot';
import { ProblemError } from '../../ProblemError';
import { ArtifactMapping, ClusterEntry } from '../../render/ClusterEntry';
import { OciRepositorySpec, ociRepositorySpec, readSpec } from '../specs';
import { Artifact, treePath } from './Artifact';
import { AssembledArtifact } from './AssembledArtifact';
import { Checkout } from './Checkout';
import { PackedArtifact } from './PackedArtifact';
import { rootSnapshot } from './readGitRepository';
import { external, isOpaque, requireKnown, SourceReading } from './SourceReading';

/** Each pass over a cluster, and each side of a diff, asks for the same layers. */
const unpacked = new LRUCache<string, Map<string, Buffer>>({
  maxSize: 128 * 2 ** 20,
  sizeCalculation: files => [...files.values()].reduce((sum, { length }) => sum + length + 100, 1),
});

/** The folder in Git that stands for the OCI artifact at a URL. */
export function mappingOf({ artifacts }: ClusterEntry, url = ''): ArtifactMapping | undefined {
  const plain = (text: string) => text.replace(/\/$/, '');
  return artifacts?.find(mapping => plain(mapping.url) === plain(url));
}

/** The artifact of an OCIRepository: the folder that it is mapped to, or else what its registry has. */
export async function readOciRepository(reading: SourceReading): Promise<Artifact> {
  const { source, isRoot, version } = reading;
  const declaration = reading.declarations.find(source);
  if (!declaration && !isRoot) {
    throw external(source, 'is not declared in this repository');
  }
  const spec = declaration ? readSpec(ociRepositorySpec, declaration) : { url: '' };
  const mapping =
    mappingOf(reading.entry, spec.url) ?? (isRoot ? { url: '', path: '' } : undefined);
  if (declaration) {
    requireKnown(declaration, ['ignore']);
  }
  if (mapping && (!version || version.commit)) {
    return packed(folderOf(await snapshotOf(mapping, reading), mapping), spec);
  }
  if (!declaration || (version && !version.digest)) {
    const message = 'It is not known which version of its OCI artifact it applied.';
    throw new ExternalError('unknown-revision', message);
  }
  const opaque = ['url', ...(version ? [] : ['ref'])].find(field => isOpaque(declaration, field));
  if (opaque) {
    throw external(source, `has a secret or unknown value in spec.${opaque}, so it is not fetched`);
  }
  return packed(await pull(reading, version ? { ...spec, ref: version } : spec), spec);
}

/** A layer that is copied stays as it was packed. */
function packed(content: Artifact, { layerSelector, ignore }: OciRepositorySpec): Artifact {
  const isAsItWas = layerSelector?.operation === 'copy' && !content.snapshot;
  return isAsItWas ? content : new PackedArtifact(content, ignore);
}

async function snapshotOf(
  { repository: url, branch }: ArtifactMapping,
  reading: SourceReading,
): Promise<Snapshot> {
  const { repositories, version } = reading;
  const repository = url ? await repositories.open(url) : repositories.root.repository;
  if (repository === repositories.root.repository && !branch) {
    return rootSnapshot(reading);
  }
  return version?.commit
    ? repositories.atCommit(repository, version.commit)
    : repositories.follow(repository, { branch: branch ?? (await repository.defaultBranch()) });
}

function folderOf(snapshot: Snapshot, { url, path }: ArtifactMapping): Artifact {
  const [checkout, folder] = [new Checkout(snapshot), treePath(path)];
  if (checkout.entry(folder)?.type !== 'directory') {
    throw new ProblemError(
      'path-not-found',
      `${url} is mapped to the folder "${folder}", which ${snapshot.repository.url} lacks. Correct the mapping.`,
    );
  }
  const content = new AssembledArtifact(checkout.provenanceOf(folder));
  content.copy(checkout, folder, '');
  return content;
}

async function pull({ remotes }: SourceReading, spec: OciRepositorySpec): Promise<Artifact> {
  const { digest, layer } = await pullArtifact(remotes, spec).catch(offerMapping);
  const files = unpacked.get(layer.digest) ?? (await unpack(await readFile(layer.file)));
  unpacked.set(layer.digest, files);
  const content = new AssembledArtifact({ address: spec.url, path: '' }, digest);
  files.forEach((bytes, path) => content.write(treePath(path), bytes, { address: spec.url, path }));
  return content;
}

function offerMapping(error: unknown): never {
  if (!(error instanceof ExternalError) || error.problem.code !== 'fetch-not-allowed') {
    throw error;
  }
  const { code, message, allow } = error.problem;
  const advice = 'Or map the artifact to the folder that it is built from.';
  throw new ExternalError(code, `${message} ${advice}`, { allow });
}
