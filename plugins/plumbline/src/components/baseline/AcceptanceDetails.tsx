import { Flex, Text } from '@backstage/ui';
import { Acceptance } from '@plumbline/backstage-plugin-common';
import { describeRef } from '@plumbline/model';
import { useTranslate } from '../../translation';
import { describeWholeObject, standingOf } from '../../wording/findings';
import { Values } from '../changes/Values';
import { Inline } from '../display/layout';
import { Status } from '../display/Status';
import { FieldPath } from '../display/values';
import { Signatures } from './Signatures';

/** One record of the baseline, with the values as they were when it was made. */
export function AcceptanceDetails(props: { acceptance: Acceptance; showCluster?: boolean }) {
  const { acceptance, showCluster } = props;
  const t = useTranslate();
  const { owner, object, path, declared, live } = acceptance;
  return (
    <Flex direction="column" gap="1" grow style={{ minWidth: 0 }}>
      <Inline>
        <Status pill tone="plain" text={standingOf(t, acceptance)} />
        {showCluster && <Status pill tone="plain" text={owner.cluster} />}
        <strong>{describeRef(object)}</strong>
        {path && <FieldPath path={path} />}
      </Inline>
      {path ? (
        <Values declared={declared} live={live} />
      ) : (
        <Text>{describeWholeObject(t, acceptance)}</Text>
      )}
      <Signatures acceptance={acceptance} />
    </Flex>
  );
}
