import { follows, repositoryName } from '../../../data/repositories';
import { Footnote } from '../Footnote';
import { Fleet } from '../useFleet';

/** Names a file's repository, unless every cluster in view starts from it. */
export function RepositoryNote({ repository, fleet }: { repository: string; fleet: Fleet }) {
  return (
    !fleet.clusters.items.every(cluster => follows(cluster, repository)) && (
      <Footnote>{repositoryName(repository)}</Footnote>
    )
  );
}
