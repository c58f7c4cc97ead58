import { OwnerRef, Problem } from '@plumbline/model';
import { ExternalError } from '../ExternalError';
import { ProblemError } from '../ProblemError';
import { scrub } from '../secrets/inheritOpacity';
import { opaqueParts } from '../secrets/tracked';
import { Declaration } from './Declaration';
import { ApplyPolicy, OwnerRender } from './types';

/**
 * Renders one owner of any kind. `fill` writes what it learns into a render that has failed so far, and may end with a
 * `ProblemError`. Whatever is wrong is a problem on this owner alone.
 */
export async function renderOwner(
  { owner, parent, cluster }: { owner: Declaration; parent?: OwnerRef; cluster: string },
  policy: ApplyPolicy,
  fill: (render: OwnerRender, problems: Problem[]) => Promise<void>,
): Promise<OwnerRender> {
  const render: OwnerRender = {
    ref: { cluster, ...owner.ref },
    parent,
    manifest: owner.manifest,
    origin: owner.originOf(),
    ...policy,
    status: 'failed',
    objects: [],
    problems: [],
    files: [],
    reads: [],
    originOf: () => undefined,
    explain: () => [],
  };
  const problems: Problem[] = [];
  try {
    await fill(render, problems);
  } catch (error) {
    if (!(error instanceof ProblemError)) {
      throw error;
    }
    // Without its root, nothing of a cluster is known.
    problems.push(parent ? error.problem : { ...error.problem, severity: 'error' });
    render.status = error instanceof ExternalError && parent ? 'external' : 'failed';
  }
  return { ...render, problems: problems.map(problem => attribute(problem, render)) };
}

/** Names the owner, points to it where nothing more exact is known, and keeps its spec's secrets out. */
function attribute(problem: Problem, { ref, origin, manifest }: OwnerRender): Problem {
  const { repository, file, line } = problem.file === undefined && origin ? origin : problem;
  return {
    ...problem,
    message: scrub(problem.message, opaqueParts(manifest)),
    owner: ref,
    ...(repository && { repository }),
    file,
    line,
  };
}
