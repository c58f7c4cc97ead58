import { Declaration } from '../../render/Declaration';
import { listAt, textAt } from '../../secrets/tracked';
import { ARTIFACT_GENERATOR, GIT_REPOSITORY } from '../kinds';
import { artifactGeneratorSpec, readSpec } from '../specs';
import { Artifact } from './Artifact';
import { aliasOf, generateArtifact } from './generateArtifact';
import { expandPathPattern, patternOf } from './pathPattern';
import { external, invalidSource, requireKnown, SourceReading } from './SourceReading';

/** The artifact that an ArtifactGenerator makes under the name of an ExternalArtifact. */
export async function readExternalArtifact(reading: SourceReading): Promise<Artifact> {
  const { source, declarations } = reading;
  const fitting = (template: unknown) => patternOf(String(template)).matches(source.name);
  for (const generator of declarations.findAll({
    ...ARTIFACT_GENERATOR,
    namespace: source.namespace,
  })) {
    // A generator that cannot make this artifact is not checked, so its faults spoil only its own.
    const names = listAt(generator.manifest, 'spec', 'artifacts').map(it => textAt(it, 'name'));
    const artifact =
      names.some(fitting) && (await madeBy(generator, reading, names.findIndex(fitting)));
    if (artifact) {
      return artifact;
    }
  }
  throw external(source, 'is made by no ArtifactGenerator of this repository');
}

async function madeBy(
  generator: Declaration,
  { source, part, version }: SourceReading,
  likelyIndex: number,
): Promise<Artifact | undefined> {
  const { sources, pathPattern, artifacts } = readSpec(artifactGeneratorSpec, generator);
  requireKnown(generator, ['sources', 'pathPattern', 'artifacts']);
  const { originRevision, revision, copy } = artifacts[likelyIndex];
  const main = aliasOf(originRevision || revision || copy[0].from);
  const read = (alias: string) => {
    const named = sources.filter(it => it.alias === alias);
    if (named.length !== 1) {
      const fault = `has ${named.length} sources with the alias "${alias}". Give it one in spec.sources`;
      throw invalidSource(generator, ['sources'], fault);
    }
    const [{ kind, name, namespace }] = named;
    const ref = { ...GIT_REPOSITORY, kind, name, namespace: namespace || source.namespace };
    // Unless it is told to take a source's revision, an artifact has a digest of its own.
    const lendsDigest = kind !== 'GitRepository' && revision === `@${alias}`;
    return part(ref, {
      commit: alias === main ? version?.commit : undefined,
      digest: lendsDigest ? version?.digest : undefined,
    });
  };
  const searched = pathPattern ? await read(aliasOf(pathPattern)) : undefined;
  const pattern = pathPattern?.replace(/^[^/]*\//, '') ?? '';
  const all = searched
    ? expandPathPattern({ pattern, source: searched }, artifacts, fault => {
        throw invalidSource(generator, ['pathPattern'], `has a pathPattern that ${fault}`);
      })
    : artifacts;
  const wanted = all.find(({ name }) => name === source.name);
  if (!wanted) {
    return undefined;
  }
  const copies = [];
  for (const operation of wanted.copy) {
    copies.push({ operation, source: await read(aliasOf(operation.from)) });
  }
  return generateArtifact(await read(main), copies, (index, fault) => {
    const field = ['artifacts', likelyIndex, 'copy', index];
    const what = `has a copy from "${wanted.copy[index].from}" that ${fault}`;
    throw invalidSource(generator, field, what);
  });
}
