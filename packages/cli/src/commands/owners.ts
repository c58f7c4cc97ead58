import { OwnershipIndex } from '@plumbline/engine';
import { describeOwner, lines } from '@plumbline/engine/report';
import { OwnersResult, resultOf } from '@plumbline/model';
import { didYouMean } from '../didYouMean';
import { Answer } from '../output/Answer';
import { Session } from '../session/Session';

/** `plumbline owners`: which owners read these files. */
export async function runOwners(
  session: Session,
  typed: string[],
  { rev }: { rev?: string },
): Promise<Answer<OwnersResult>> {
  const paths = typed.map(path => session.repositoryPath(path));
  const [clusters, snapshot] = [await session.render(rev), await session.snapshot(rev)];
  const index = new OwnershipIndex(clusters);
  const files = paths.map(path => ({ path, owners: index.ownersOfFile(path) }));
  const problems = clusters
    .flatMap(({ owners }) =>
      owners.filter(({ status }) => status === 'failed' || status === 'external'),
    )
    .flatMap(owner => owner.problems);
  for (const file of paths.filter(path => !snapshot.files.has(path))) {
    const what = snapshot.directories.has(file)
      ? 'is a folder. Name the files in it.'
      : `is not a file of this repository. ${didYouMean(file, snapshot.files.keys(), path => session.typedPath(path)) ?? 'Check the path.'}`;
    problems.push({ code: 'path-not-found', severity: 'warning', message: `${file} ${what}` });
  }
  const result = { ...resultOf(problems), files };
  const nobody = result.complete ? 'no owner reads it' : 'no owner that renders reads it';
  return {
    result,
    text: () =>
      lines(
        files.flatMap(({ path, owners }) => [
          path,
          ...(owners.length > 0 ? owners.map(describeOwner) : [nobody]).map(line => `  ${line}`),
        ]),
      ),
  };
}
