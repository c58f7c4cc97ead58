import { Problem } from '@plumbline/model';
import { Remotes } from '../fetch/Remotes';
import { GitRepository } from '../git/GitRepository';
import { Snapshot } from '../git/Snapshot';
import { Helm } from '../helm/Helm';
import { Declarations } from '../render/Declaration';
import { AppliedState } from '../render/AppliedState';
import { ClusterEntry } from '../render/ClusterEntry';
import { OwnerRender } from '../render/types';
import { BuildMemory } from './BuildMemory';
import { MAX_OWNERS, OwnerTree } from './OwnerTree';
import { firstRoot, isSameRoot, nextRoot, withRootProblems } from './rootKustomization';
import { Sources } from './source/Sources';

const MAX_PASSES = 12;

/** One cluster at one revision. */
export interface Discovery {
  entry: ClusterEntry;
  repository: GitRepository;
  snapshot: Snapshot;
  memory: BuildMemory;
  helm?: Helm;
  remotes: Remotes;
  applied?: AppliedState;
  other?: Snapshot;
}

/** Renders the root, then each owner in its output, and so on. Parents come before their children. */
export async function discoverOwners(discovery: Discovery): Promise<OwnerRender[]> {
  let root = firstRoot(discovery.entry);
  let previous: Declarations | undefined;
  let withCostly = false;
  for (let pass = 1; ; pass++) {
    const declarations = new Declarations(root.given, previous);
    const tree = new OwnerTree(root.owner, {
      entry: discovery.entry,
      helm: discovery.helm,
      remotes: discovery.remotes,
      repositoryUrl: discovery.repository.url,
      memory: discovery.memory,
      sources: new Sources(discovery, root.source, declarations),
      declarations,
      applied: discovery.applied,
    });
    await tree.renderCheap();
    const [first] = tree.owners;
    let next = nextRoot(root, tree.owners, discovery);
    // From then on every pass needs them, since what they render may feed the others.
    withCostly ||= declarations.isSettled() && isSameRoot(next, root);
    // A chart may render the FluxInstance that gives the root.
    if (withCostly || root.basis === 'guessed') {
      await tree.renderRest();
      next = nextRoot(root, tree.owners, discovery);
    }
    if (tree.isTooLarge) {
      const message = `A cluster may have ${MAX_OWNERS} owners.`;
      return [failed(first, { code: 'limit-exceeded', severity: 'error', message })];
    }
    // A root without its source renders nothing, so another pass would only forget why.
    const isStuck = previous && !first.inputs && root.basis !== 'guessed';
    if ((isStuck || declarations.isSettled()) && isSameRoot(next, root)) {
      return withRootProblems(tree.owners, next);
    }
    if (pass === MAX_PASSES) {
      const message =
        'The Kustomizations keep changing their own specs, sources or variables. Look for one that patches or feeds itself.';
      return [failed(first, { code: 'cycle', severity: 'error', message })];
    }
    root = next;
    previous = declarations;
  }
}

function failed(owner: OwnerRender, problem: Problem): OwnerRender {
  return { ...owner, status: 'failed', objects: [], problems: [{ ...problem, owner: owner.ref }] };
}
