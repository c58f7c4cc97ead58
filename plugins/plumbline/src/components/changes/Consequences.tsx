import { FoldedConsequence } from '@plumbline/model';
import { useTranslate } from '../../translation';
import { describeConsequence } from '../../wording/changes';
import { someOf } from '../../wording/statement';
import { Status } from '../display/Status';
import { useGradually } from '../display/useGradually';
import styles from './changes.module.css';

const MOST_DANGERS = 50;

/** What some changes bring about in the clusters, the gravest first. Dangers that do not fit are counted. */
export function Consequences({ consequences }: { consequences: FoldedConsequence[] }) {
  const t = useTranslate();
  const dangers = consequences.filter(({ severity }) => severity === 'danger');
  const [shownDangers, moreDangers] = useGradually(dangers, MOST_DANGERS);
  const [others, more] = useGradually(consequences.slice(dangers.length), 8);
  const dangersLeft = dangers.length - shownDangers.length;
  if (consequences.length === 0) {
    return null;
  }
  return (
    <div className={styles.consequences} data-severity={consequences[0].severity}>
      <ul aria-label={t('changes.consequences')}>
        {[...shownDangers, ...(dangersLeft > 0 ? [] : others)].map(consequence => (
          <li key={consequence.code + consequence.severity + consequence.message}>
            <Status
              {...describeConsequence(consequence)}
              scope={t('changes.scope', { clusters: someOf(t, consequence.clusters) })}
              prominent
            />
          </li>
        ))}
      </ul>
      {dangersLeft > 0 && (
        <Status tone="danger" text={t('changes.moreDangers', { count: dangersLeft })} />
      )}
      {moreDangers || more}
    </div>
  );
}
