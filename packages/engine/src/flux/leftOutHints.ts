import { posix } from 'node:path';
import { Problem } from '@plumbline/model';
import { KustomizationBuild } from './buildKustomization';
import { Artifact } from './source/Artifact';

/**
 * A build's problems, with a hint wherever "not found" would puzzle someone who can see the file in Git. What Flux
 * leaves out is no part of the read set, so the hint must not be remembered with the build.
 */
export function withLeftOutHints(
  { problems, readSet }: KustomizationBuild,
  artifact: Artifact,
): Problem[] {
  return problems.map(problem => {
    const leftOut = problem.severity === 'error' ? leftOutOf(artifact, readSet.paths) : [];
    const path = leftOut.find(candidate => problem.message.includes(posix.basename(candidate)));
    const hint = `${path} is in Git, but Flux leaves it out of the source: it is a symlink, is ignored (by default, by .sourceignore or by spec.ignore), or is outside spec.sparseCheckout.`;
    return path === undefined ? problem : { ...problem, message: `${problem.message} ${hint}` };
  });
}

/** The files that Git has, but that the build could not see. */
function leftOutOf(artifact: Artifact, paths: string[]): string[] {
  return paths.flatMap(asked => {
    const { snapshot, path } = artifact.provenanceOf(asked);
    const kinds = snapshot ? [snapshot.files, snapshot.directories, snapshot.symlinks] : [];
    return !artifact.entry(asked) && kinds.some(kind => kind.has(path)) ? path : [];
  });
}
