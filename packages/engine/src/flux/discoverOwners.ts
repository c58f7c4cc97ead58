import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { describeRef, objectKey, Problem } from '@plumbline/model';
import { Remotes } from '../fetch/Remotes';
import { GitRepository } from '../git/GitRepository';
import { Snapshot } from '../git/Snapshot';
import { Helm } from '../helm/Helm';
import { Declaration, Declarations, declaredBy } from '../render/Declaration';
import { AppliedState, ClusterEntry, OwnerRender } from '../render/types';
import { hideLike } from '../secrets/hideLike';
import { fingerprint } from '../secrets/tracked';
import { BuildMemory } from './BuildMemory';
import { ClusterContext, OwnerTask } from './ClusterContext';
import { GIT_REPOSITORY, isKind, KUSTOMIZATION } from './kinds';
import { renderKustomization } from './renderKustomization';
import { assumedRoot, ownRoot, sourceNamedBy } from './rootKustomization';
import { Sources } from './source/Sources';

const MAX_PASSES = 12;
const MAX_OWNERS = 10_000;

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

/** Renders the root, then each Kustomization in its output, and so on. Parents come before their children. */
export async function discoverOwners(discovery: Discovery): Promise<OwnerRender[]> {
  const assumed = assumedRoot(discovery.entry.path);
  let root = assumed;
  let previous: Declarations | undefined;
  for (let pass = 1; ; pass++) {
    const declarations = new Declarations(previous);
    // The root's source is this repository even when the root, in the cluster, reads an artifact built from it.
    const rootSource = sourceNamedBy(isKind(sourceNamedBy(root), GIT_REPOSITORY) ? root : assumed);
    const owners = await renderPass(root, {
      entry: discovery.entry,
      helm: discovery.helm,
      remotes: discovery.remotes,
      repositoryUrl: discovery.repository.url,
      memory: discovery.memory,
      sources: new Sources(discovery, rootSource, declarations),
      declarations,
      applied: discovery.applied,
    });
    const own = ownRoot(owners[0], url => discovery.repository.isAt(url)) ?? root;
    if (declarations.isSettled() && identity(own) === identity(root)) {
      return owners;
    }
    if (pass === MAX_PASSES) {
      const message =
        'The Kustomizations keep changing their own specs, sources or variables. Look for one that patches or feeds itself.';
      return [failed(owners[0], { code: 'cycle', severity: 'error', message })];
    }
    root = own;
    previous = declarations;
  }
}

async function renderPass(root: Declaration, context: ClusterContext): Promise<OwnerRender[]> {
  const owners: OwnerRender[] = [];
  const tasks = new Map<string, OwnerTask>([[objectKey(root.ref), { owner: root }]]);
  for (const task of tasks.values()) {
    const render = await renderKustomization(await asApplied(task, context), context);
    const clashes: Problem[] = [];
    for (const object of render.objects) {
      const declaration = declaredBy(render, object);
      context.declarations.add(declaration);
      if (isKind(object.ref, KUSTOMIZATION)) {
        const first = tasks.get(objectKey(object.ref));
        if (!first) {
          tasks.set(objectKey(object.ref), { owner: declaration, parent: render.ref });
        } else if (first.parent && identity(first.owner) !== identity(declaration)) {
          const message = `${describeRef(object.ref)} is also applied, with another spec, by ${describeRef(first.parent)}. Only that one is rendered. Rename or remove one of them.`;
          clashes.push({
            code: 'duplicate-owner',
            severity: 'error',
            message,
            owner: render.ref,
            ...object.declaredAt,
          });
        }
      }
    }
    owners.push({ ...render, problems: [...render.problems, ...clashes] });
    if (tasks.size > MAX_OWNERS) {
      return [
        failed(owners[0], {
          code: 'limit-exceeded',
          severity: 'error',
          message: `A cluster may have ${MAX_OWNERS} Kustomizations.`,
        }),
      ];
    }
    await yieldToEventLoop();
  }
  return owners;
}

async function asApplied(task: OwnerTask, { applied, entry }: ClusterContext): Promise<OwnerTask> {
  const live = await applied?.ofOwner({ cluster: entry.name, ...task.owner.ref });
  if (!live) {
    return task;
  }
  // The live spec holds in clear whatever its parent substituted into it.
  const manifest = hideLike(live.manifest, task.owner.manifest);
  return { ...task, owner: { ...task.owner, manifest }, commit: live.commit };
}

function identity({ ref, manifest }: Declaration): string {
  return objectKey(ref) + fingerprint(manifest.spec ?? null);
}

function failed(owner: OwnerRender, problem: Problem): OwnerRender {
  return { ...owner, status: 'failed', objects: [], problems: [{ ...problem, owner: owner.ref }] };
}
