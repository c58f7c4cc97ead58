import { isSameObject, objectKey, ObjectRef, ownerKey, Problem } from '@plumbline/model';
import { Declaration, declaredBy } from '../render/Declaration';
import { ClusterEntry } from '../render/ClusterEntry';
import { OwnerRender } from '../render/types';
import { fingerprint, textAt } from '../secrets/tracked';
import type { Discovery } from './discoverOwners';
import { GIT_REPOSITORY, isKind, KUSTOMIZATION } from './kinds';
import { instanceRoot, undeclaredSource } from './operator/instanceRoot';
import { treePath } from './source/Artifact';
import { sourceOf } from './source/Sources';

const NAME = 'flux-system';
const BOOTSTRAP_SOURCE: ObjectRef = { ...GIT_REPOSITORY, namespace: NAME, name: NAME };

/** Where the render of a cluster starts. Like all else, it is settled in passes. */
interface Root {
  owner: Declaration;
  /** The source that stands for the revision that is rendered. */
  source: ObjectRef;
  /** What is in the cluster although no owner renders it. */
  given: Declaration[];
  /** Each names its owner. */
  problems: Problem[];
  /** `assumed` may still be followed by a `guessed` root, which is kept for one pass only. */
  basis: 'assumed' | 'guessed' | 'settled';
}

/** The root that `flux bootstrap` would make for an entry. */
export function firstRoot({ path }: ClusterEntry): Root {
  return rootOf(assumedRoot(path), 'assumed');
}

/** The root that a pass from `root` speaks for: that of a FluxInstance, or else the one that the entry renders for itself. */
export function nextRoot(
  root: Root,
  owners: OwnerRender[],
  discovery: Pick<Discovery, 'entry' | 'snapshot'>,
): Root {
  const { entry, snapshot } = discovery;
  const instance = instanceRoot(owners, discovery);
  const problems = instance?.problems ?? [];
  if (instance?.sync) {
    const { kustomization: owner, source } = instance.sync;
    return { owner, source: source.ref, given: [source], problems, basis: 'settled' };
  }
  if (root.basis === 'guessed') {
    return rootOf(assumedRoot(entry.path), 'settled');
  }
  const own = ownRoot(owners[0], url => snapshot.repository.isAt(url));
  if (own && root.given.length === 0) {
    return { ...rootOf(own, 'settled'), problems };
  }
  // A child may render the very FluxInstance that makes the child's source.
  const guess = root.basis === 'assumed' && !instance ? undeclaredSource(owners) : undefined;
  return guess
    ? { ...rootOf(assumedRoot(entry.path, guess), 'guessed'), source: guess }
    : { ...root, problems };
}

/** Whether a pass from either would be the same. */
export function isSameRoot(left: Root, right: Root): boolean {
  const identity = ({ owner, source, given }: Root) =>
    fingerprint([
      objectKey(source),
      ...[owner, ...given].map(({ ref, manifest }) => [objectKey(ref), manifest.spec ?? null]),
    ]);
  return identity(left) === identity(right);
}

/** The owners, each with those of the root's problems that name it. */
export function withRootProblems(owners: OwnerRender[], { problems }: Root): OwnerRender[] {
  return owners.map(render => {
    const own = problems.filter(({ owner }) => owner && ownerKey(owner) === ownerKey(render.ref));
    return own.length > 0 ? { ...render, problems: [...render.problems, ...own] } : render;
  });
}

/** The root's source is this repository even when the root, in the cluster, reads an artifact built from it. */
function rootOf(owner: Declaration, basis: Root['basis']): Root {
  const named = sourceNamedBy(owner);
  const source = isKind(named, GIT_REPOSITORY) ? named : BOOTSTRAP_SOURCE;
  return { owner, source, given: [], problems: [], basis };
}

function assumedRoot(path: string, { kind, name, namespace } = BOOTSTRAP_SOURCE): Declaration {
  return {
    ref: { ...KUSTOMIZATION, namespace: NAME, name: NAME },
    manifest: {
      apiVersion: `${KUSTOMIZATION.group}/v1`,
      kind: KUSTOMIZATION.kind,
      metadata: { name: NAME, namespace: NAME },
      spec: {
        path,
        prune: true,
        sourceRef: { kind, name, ...(namespace !== NAME && { namespace }) },
      },
    },
    originOf: () => undefined,
  };
}

/** The source that an owner names, before its spec has been checked. */
export function sourceNamedBy({ manifest, ref }: Pick<Declaration, 'manifest' | 'ref'>) {
  const field = (name: string) => textAt(manifest, 'spec', 'sourceRef', name) ?? '';
  return sourceOf(
    { kind: field('kind'), name: field('name'), namespace: field('namespace') },
    ref.namespace,
  );
}

/**
 * The root that an entry renders for itself: one of the current root's name, or else one that applies the same folder
 * from the same repository.
 */
function ownRoot(
  root: OwnerRender,
  isThisRepository: (url: string) => boolean,
): Declaration | undefined {
  const pathOf = ({ manifest }: Pick<Declaration, 'manifest'>) =>
    treePath(textAt(manifest, 'spec', 'path') ?? '');
  const readsThisRepository = (candidate: Pick<Declaration, 'manifest' | 'ref'>) => {
    const source = sourceNamedBy(candidate);
    const url = textAt(
      root.objects.find(({ ref }) => isSameObject(ref, source))?.manifest,
      'spec',
      'url',
    );
    return (
      isSameObject(source, sourceNamedBy(root)) || (url !== undefined && isThisRepository(url))
    );
  };
  const kustomizations = root.objects.filter(({ ref }) => isKind(ref, KUSTOMIZATION));
  const path = pathOf(root);
  const own =
    kustomizations.find(({ ref }) => isSameObject(ref, root.ref)) ??
    kustomizations.find(candidate => pathOf(candidate) === path && readsThisRepository(candidate));
  return own && declaredBy(root, own);
}
