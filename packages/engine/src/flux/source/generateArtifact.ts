import { parseYaml11 } from '@plumbline/kustomize';
import { getOwn, isJsonObject, Json, JsonObject, setOwn } from '@plumbline/model';
import { unpack } from '../../fetch/unpack';
import { toYaml } from '../../report/yaml';
import { CopyOperation } from '../specs';
import { Artifact, childPath, nameOf, treePath } from './Artifact';
import { AssembledArtifact } from './AssembledArtifact';
import { PackedArtifact } from './PackedArtifact';
import { Copy, excludes, selectCopies } from './selectCopies';

type Refuse = (fault: string) => never;

/** The alias of the source in `@alias` or `@alias/path`. */
export function aliasOf(reference: string): string {
  return reference.slice(1).split('/')[0];
}

/** Carries out the copies of one artifact of an ArtifactGenerator, in order. It has the revision of `main`. */
export async function generateArtifact(
  main: Artifact,
  copies: { operation: CopyOperation; source: Artifact }[],
  refuseCopy: (index: number, fault: string) => never,
): Promise<Artifact> {
  const artifact = new AssembledArtifact({ ...main.provenanceOf(''), path: '' }, main.digest);
  for (const [index, { operation, source }] of copies.entries()) {
    const refuse: Refuse = fault => refuseCopy(index, fault);
    const isExcluded = excludes(operation);
    const copy = ({ from, to, base }: Copy): void => {
      artifact.copyOne(source, from, to);
      source
        .list(from)
        .map(name => ({ from: childPath(from, name), to: childPath(to, name), base }))
        .filter(item => !isExcluded(item))
        .forEach(copy);
    };
    artifact.dependOn(source);
    for (const item of selectCopies({ operation, source }, artifact, refuse)) {
      // A file inside a folder that is copied is overwritten, whatever the strategy.
      const meetsFile = [source.entry(item.from), artifact.entry(item.to)].every(
        entry => entry?.type === 'file',
      );
      if (operation.strategy === 'Extract') {
        await extract(source, item, artifact);
      } else if (operation.strategy === 'Merge' && meetsFile) {
        merge(source, item, artifact, refuse);
      } else {
        copy(item);
      }
    }
  }
  return new PackedArtifact(artifact, '', []);
}

async function extract(source: Artifact, { from, to }: Copy, artifact: AssembledArtifact) {
  const archive = source.provenanceOf(from);
  for (const [path, bytes] of await unpack(source.read(from))) {
    artifact.write(treePath(to, path), bytes, {
      address: nameOf(archive),
      path,
      madeOf: [archive],
    });
  }
}

function merge(source: Artifact, { from, to }: Copy, artifact: AssembledArtifact, refuse: Refuse) {
  const merged = mergeMaps(mapIn(artifact, to, refuse), mapIn(source, from, refuse));
  const madeOf = [artifact.provenanceOf(to), source.provenanceOf(from)];
  const provenance = { address: `the merged ${to}`, path: '', madeOf };
  artifact.write(to, Buffer.from(toYaml(merged)), provenance, true);
}

/** The documents of a file, merged into one. */
function mapIn(artifact: Artifact, path: string, refuse: Refuse): JsonObject {
  const texts = Buffer.from(artifact.read(path))
    .toString()
    .split(/^---[ \t]*(?:#.*)?\r?$/m);
  const name = artifact.provenanceOf(path).path || path;
  return texts.reduce<JsonObject>((merged, text) => {
    let document: Json;
    try {
      document = parseYaml11(text) ?? {};
    } catch (error) {
      refuse(`cannot merge ${name}. ${(error as Error).message.replace(/\.$/, '')}`);
    }
    return isJsonObject(document)
      ? mergeMaps(merged, document)
      : refuse(`cannot merge ${name}, which is no map. Correct its "strategy"`);
  }, {});
}

/** Maps merge. Anything else, a list or a null too, takes the place of what was there. */
function mergeMaps(base: JsonObject, overlay: JsonObject): JsonObject {
  const merged = { ...base };
  for (const [key, value] of Object.entries(overlay)) {
    const old = getOwn(base, key);
    setOwn(merged, key, isJsonObject(old) && isJsonObject(value) ? mergeMaps(old, value) : value);
  }
  return merged;
}
