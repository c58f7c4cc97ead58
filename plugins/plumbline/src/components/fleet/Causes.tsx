import { Flex, Text } from '@backstage/ui';
import { useTranslate } from '../../translation';
import { Cause } from '../../wording/fleet/causes';
import { Copyable } from '../display/Copyable';
import { Fold } from '../display/Fold';
import { Rows } from '../display/Rows';
import { Status } from '../display/Status';
import styles from './fleet.module.css';

const MOST_SUBJECTS = 6;

function Subjects({ subjects }: { subjects: string[] }) {
  const t = useTranslate();
  const names = <Text color="secondary">{subjects.join(', ')}</Text>;
  if (subjects.length > MOST_SUBJECTS) {
    return <Fold title={t('fleet.problems.concerns', { count: subjects.length })}>{names}</Fold>;
  }
  return subjects.length > 0 && names;
}

/** Why something is not known, a row for each cause, with the config that mends it. */
export function Causes({ causes }: { causes: Cause[] }) {
  const t = useTranslate();
  return (
    <Rows label={t('fleet.problems.list')} items={causes} step={10} keyOf={({ text }) => text}>
      {({ tone, text, subjects, fix }) => (
        <>
          <Status tone={tone} text={text} prominent />
          <Flex direction="column" gap="1" className={tone === 'plain' ? '' : styles.underIcon}>
            <Subjects subjects={subjects} />
            {fix && (
              <>
                <Text color="secondary">{fix.lead}</Text>
                <Copyable text={fix.yaml} label={t('fleet.problems.copyFix', { cause: text })} />
              </>
            )}
          </Flex>
        </>
      )}
    </Rows>
  );
}
