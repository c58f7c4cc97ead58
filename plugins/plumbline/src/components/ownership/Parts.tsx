import { ClusterView } from '../../data/EntityView';
import { JudgedPart } from '../../wording/parts';
import { useGradually } from '../display/useGradually';
import { JudgedParts } from '../entity/JudgedParts';
import { PartRows } from '../entity/PartRows';

function AllRows({ parts, cluster }: { parts: JudgedPart[]; cluster: string }) {
  const [shown, more] = useGradually(parts, 50);
  return (
    <>
      <PartRows parts={shown} cluster={cluster} />
      {more && <div>{more}</div>}
    </>
  );
}

/** All parts of a System, Domain or Group in one cluster, the one that most needs a look first. */
export function Parts({ entity, cluster }: { entity: string; cluster: ClusterView }) {
  return (
    <JudgedParts entity={entity} within={cluster}>
      {parts => <AllRows parts={parts} cluster={cluster.name} />}
    </JudgedParts>
  );
}
