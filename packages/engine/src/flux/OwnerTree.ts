import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { describeRef, objectKey, Problem } from '@plumbline/model';
import pLimit from 'p-limit';
import { Declaration, declaredBy } from '../render/Declaration';
import { OwnerRender } from '../render/types';
import { hideLike } from '../secrets/hideLike';
import { fingerprint } from '../secrets/tracked';
import { ClusterContext, OwnerTask } from './ClusterContext';
import { OwnerKind, ownerKindOf, ownersAmong } from './ownerKinds';

/** In one cluster. */
export const MAX_OWNERS = 10_000;
const SIDE_BY_SIDE = 8;
/** How long owners are rendered before other work of the thread gets its turn. */
const TURN_MS = 5;

type Job = { task: OwnerTask; kind: OwnerKind };

/** The owners of one cluster, as one pass finds them. */
export class OwnerTree {
  /** Parents come before their children. */
  readonly owners: OwnerRender[] = [];
  readonly #tasks = new Map<string, OwnerTask>();
  readonly #cheap: Job[] = [];
  readonly #costly: Job[] = [];

  constructor(
    root: Declaration,
    private readonly context: ClusterContext,
  ) {
    this.#plan({ owner: root });
  }

  get isTooLarge(): boolean {
    return this.#tasks.size > MAX_OWNERS;
  }

  /** Renders all that can be reached without a costly owner. */
  async renderCheap(): Promise<void> {
    let since = performance.now();
    while (!this.isTooLarge && this.#cheap.length > 0) {
      this.#adopt(await this.#render(this.#cheap.shift()!));
      if (performance.now() - since > TURN_MS) {
        await yieldToEventLoop();
        since = performance.now();
      }
    }
  }

  /** Renders the costly owners, and all below them. */
  async renderRest(): Promise<void> {
    const limit = pLimit(SIDE_BY_SIDE);
    while (!this.isTooLarge && this.#costly.length > 0) {
      const wave = this.#costly.splice(0).map(job => limit(() => this.#render(job)));
      // Adopted only now and in order, so that no answer depends on which render ends first.
      (await Promise.all(wave)).forEach(render => this.#adopt(render));
      await this.renderCheap();
    }
  }

  async #render({ task, kind }: Job): Promise<OwnerRender> {
    const render = await kind.render(await asApplied(task, this.context), this.context);
    return (await this.context.applied?.amend?.(render)) ?? render;
  }

  #adopt(render: OwnerRender): void {
    const clashes: Problem[] = [];
    this.context.declarations.add(render);
    for (const object of ownersAmong(render.objects)) {
      const owner = declaredBy(render, object);
      const first = this.#plan({ owner, parent: render.ref, home: render.destination });
      if (first?.parent && identity(first.owner) !== identity(owner)) {
        clashes.push({
          code: 'duplicate-owner',
          severity: 'error',
          message: `${describeRef(object.ref)} is also applied, with another spec, by ${describeRef(first.parent)}. Only that one is rendered. Rename or remove one of them.`,
          owner: render.ref,
          ...object.declaredAt,
        });
      }
    }
    this.owners.push(
      clashes.length > 0 ? { ...render, problems: [...render.problems, ...clashes] } : render,
    );
  }

  /** Queues an object if it is an owner. Where one of that name is queued already, it gives that one instead. */
  #plan(task: OwnerTask): OwnerTask | undefined {
    const kind = ownerKindOf(task.owner.ref, this.context);
    const first = kind && this.#tasks.get(objectKey(task.owner.ref));
    if (kind && !first) {
      this.#tasks.set(objectKey(task.owner.ref), task);
      (kind.isCostly ? this.#costly : this.#cheap).push({ task, kind });
    }
    return first;
  }
}

async function asApplied(task: OwnerTask, { applied, entry }: ClusterContext): Promise<OwnerTask> {
  const live = await applied?.ofOwner({ cluster: entry.name, ...task.owner.ref });
  if (!live) {
    return task;
  }
  // The live spec holds in clear whatever its parent substituted into it.
  const { manifest, ...version } = live;
  const owner = { ...task.owner, manifest: hideLike(manifest, task.owner.manifest) };
  return { ...task, ...version, owner };
}

/** Equal for owners that render alike. */
function identity({ ref, manifest }: Declaration): string {
  return objectKey(ref) + fingerprint(manifest.spec ?? null);
}
