import { ClusterRender } from '@plumbline/engine';
import { count, lines } from '@plumbline/engine/report';
import { resultOf } from '@plumbline/model';
import { Answer } from '../output/Answer';
import { Session } from '../session/Session';

/** `plumbline` alone: the clusters of the working tree, and what to ask next. */
export async function runOverview(session: Session): Promise<Answer> {
  const clusters = await session.render();
  const problems = clusters.flatMap(({ owners }) => owners.flatMap(owner => owner.problems));
  const paths = clusters.map(({ entry }) => session.typedPath(entry.path));
  const width = Math.max(...paths.map(path => path.length));
  const base = await session.repository.defaultBranch();
  return {
    result: resultOf(problems.filter(({ severity }) => severity === 'error')),
    text: () =>
      lines([
        `${count(clusters.length, 'cluster')} in ${session.repository.url}`,
        ...clusters.map((cluster, index) => `  ${paths[index].padEnd(width)}  ${summary(cluster)}`),
        '',
        `"plumbline render" prints the objects, and "plumbline diff --base ${base}" what your work changes.`,
        '"plumbline --help" has the other commands.',
      ]),
  };
}

function summary({ owners }: ClusterRender): string {
  const objects = owners.reduce((sum, owner) => sum + owner.objects.length, 0);
  const gaps = Object.entries({ failed: 'failed', external: 'not at hand' }).flatMap(
    ([status, words]) => {
      const amount = owners.filter(owner => owner.status === status).length;
      return amount > 0 ? `${amount} ${words}` : [];
    },
  );
  const remark = gaps.length > 0 ? ` (${gaps.join(', ')})` : '';
  return `${count(owners.length, 'owner')}${remark}, ${count(objects, 'object')}`;
}
