import { Snapshot } from '../../git/Snapshot';
import { remembered } from '../../remembered';
import { Declaration } from '../../render/Declaration';
import { GitRepositorySpec, gitRepositorySpec, readSpec } from '../specs';
import { Artifact, treePath } from './Artifact';
import { AssembledArtifact } from './AssembledArtifact';
import { Checkout } from './Checkout';
import { PackedArtifact } from './PackedArtifact';
import { PackedCheckout } from './PackedCheckout';
import { external, invalidSource, isOpaque, requireKnown, SourceReading } from './SourceReading';
import { withSubmodules } from './withSubmodules';

const packed = new WeakMap<Snapshot, Map<string, Artifact>>();

/** The artifact of a GitRepository. */
export async function readGitRepository(reading: SourceReading): Promise<Artifact> {
  const { source, isRoot, repositories } = reading;
  const declaration = reading.declarations.find(source);
  if (!declaration) {
    if (!isRoot) {
      throw external(source, 'is not declared in this repository');
    }
    return packedCheckout(new Checkout(await rootSnapshot(reading)), {});
  }
  const spec = readSpec(gitRepositorySpec, declaration);
  requireKnown(declaration, ['ignore', 'sparseCheckout', 'include']);
  const snapshot = await (isRoot ? rootSnapshot(reading) : snapshotOf(reading, declaration, spec));
  const { sparseCheckout = [], include = [] } = spec;
  const checkout = new Checkout(snapshot, sparseCheckout);
  const absent = sparseCheckout.findIndex(folder => !checkout.entry(treePath(folder)));
  if (absent >= 0) {
    const fault = `checks out "${sparseCheckout[absent]}", which its repository lacks. Correct spec.sparseCheckout`;
    throw invalidSource(declaration, ['sparseCheckout', absent], fault);
  }
  const content = spec.recurseSubmodules ? await withSubmodules(checkout, repositories) : checkout;
  if (content === checkout && include.length === 0) {
    return packedCheckout(checkout, spec);
  }
  return new PackedArtifact(await withIncludes(content, reading, declaration, spec), spec.ignore);
}

/** The rendered snapshot or, for what was applied, a commit of its repository. */
export async function rootSnapshot({ repositories, version }: SourceReading): Promise<Snapshot> {
  const { root } = repositories;
  return version?.commit ? repositories.atCommit(root.repository, version.commit) : root;
}

async function snapshotOf(
  { source, repositories, version }: SourceReading,
  declaration: Declaration,
  { url, ref }: GitRepositorySpec,
): Promise<Snapshot> {
  requireKnown(declaration, version?.commit ? ['url'] : ['url', 'ref']);
  if (isOpaque(declaration, 'url') && !repositories.atHand(url)) {
    throw external(source, 'has a URL that comes from a Secret, and such a URL is not fetched');
  }
  const repository = await repositories.open(url);
  if (version?.commit) {
    return repositories.atCommit(repository, version.commit);
  }
  const snapshot = await repositories.follow(repository, ref);
  // A snapshot's label is shown, so the name of a branch that comes from a Secret is left off it.
  const isSecret = isOpaque(declaration, 'ref') && snapshot !== repositories.root;
  return isSecret && snapshot.revision ? repository.snapshot(snapshot.revision) : snapshot;
}

/** One artifact serves all the owners that read the same snapshot through the same filter. */
function packedCheckout(
  checkout: Checkout,
  { ignore, sparseCheckout }: Partial<GitRepositorySpec>,
): Artifact {
  const { snapshot } = checkout;
  const artifacts = packed.get(snapshot) ?? new Map<string, Artifact>();
  packed.set(snapshot, artifacts);
  return remembered(
    artifacts,
    JSON.stringify([ignore, sparseCheckout]),
    () => new PackedCheckout(checkout, ignore),
  );
}

/** Flux moves each included folder into place, so it is not merged with one that is there. */
async function withIncludes(
  content: Artifact,
  { source, part }: SourceReading,
  declaration: Declaration,
  { include = [] }: GitRepositorySpec,
): Promise<Artifact> {
  const whole = new AssembledArtifact(content.provenanceOf(''));
  whole.copy(content, '', '');
  for (const [index, { repository, fromPath = '', toPath }] of include.entries()) {
    const included = await part({ ...source, name: repository.name });
    const [from, to] = [treePath(fromPath), treePath(toPath || repository.name)];
    if (!included.entry(from)) {
      const fault = `includes "${from}" of ${repository.name}, which lacks it. Correct fromPath`;
      throw invalidSource(declaration, ['include', index], fault);
    }
    if (whole.entry(to)?.type === 'directory') {
      const fault = `includes ${repository.name} at "${to}", where there is a folder already. Give it another toPath`;
      throw invalidSource(declaration, ['include', index], fault);
    }
    whole.copy(included, from, to);
  }
  return whole;
}
