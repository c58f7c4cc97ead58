import { EntityView } from '../../data/EntityView';
import { useTranslate } from '../../translation';
import { describeOtherParts } from '../../wording/parts';
import { JudgedParts } from '../entity/JudgedParts';
import { PartRows } from '../entity/PartRows';
import { CardLink } from './CardLink';

const MOST_ON_CARD = 6;

/** The parts that most need a look in any cluster, and a summary of the others. */
export function WorstParts({ view }: { view: EntityView }) {
  const t = useTranslate();
  return (
    <JudgedParts entity={view.entity} within={view.clusters.items}>
      {parts => (
        <>
          <PartRows parts={parts.slice(0, MOST_ON_CARD)} />
          {parts.length > MOST_ON_CARD && (
            <CardLink to={{}}>{describeOtherParts(t, parts.slice(MOST_ON_CARD))}</CardLink>
          )}
        </>
      )}
    </JudgedParts>
  );
}
