import { Flex, Text } from '@backstage/ui';
import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { describeRef } from '@plumbline/model';
import { PropsWithChildren } from 'react';
import { useTranslate } from '../../translation';
import {
  describeFate,
  describeHistory,
  describeReopening,
  describeRule,
  describeWholeObject,
} from '../../wording/findings';
import { Signatures } from '../baseline/Signatures';
import { Side, Values } from '../changes/Values';
import { Inline } from '../display/layout';
import { FileLink, OriginLink } from '../display/links';
import { Status } from '../display/Status';
import { FieldPath } from '../display/values';

/** What a chart makes is not declared field by field, but through its `values`. */
function PlaceToEdit({ finding }: { finding: FindingSummary }) {
  const t = useTranslate();
  const { kind, origin, values } = finding;
  if (kind === 'undeclared' && values) {
    return t('drift.finding.setIn', { file: <FileLink origin={values} /> });
  }
  const key = kind === 'undeclared' ? 'declareIn' : 'declaredIn';
  return origin && t(`drift.finding.${key}`, { origin: <OriginLink origin={origin} /> });
}

/** One finding: where, both values, who wrote it, whether it stays, and what holds it back or did. */
export function FindingDetails(
  props: PropsWithChildren<{ finding: FindingSummary; showCluster?: boolean }>,
) {
  const { finding, showCluster, children } = props;
  const t = useTranslate();
  const { object, owner, path, declared, live, digest, state, acceptance, rule } = finding;
  const hasMoved = acceptance ? acceptance.digest !== digest : finding.baseline !== undefined;
  return (
    <Flex direction="column" gap="1" grow style={{ minWidth: 0 }}>
      <Inline>
        {showCluster && <Status pill tone="plain" text={owner.cluster} />}
        <strong>{describeRef(object)}</strong>
        {path && <FieldPath path={path} />}
      </Inline>
      {path ? (
        <Values declared={declared} live={live}>
          {state === 'open' && hasMoved && (
            <Side
              label={t('drift.finding.accepted')}
              value={acceptance ? acceptance.live : finding.baseline}
            />
          )}
        </Values>
      ) : (
        <Text>{describeWholeObject(t, finding)}</Text>
      )}
      <Text color="secondary">
        {describeHistory(t, finding)} <Text>{describeFate(t, finding)}</Text>{' '}
        <PlaceToEdit finding={finding} />
      </Text>
      {state === 'held' && rule && <Text>{describeRule(t, rule)}</Text>}
      {acceptance && state === 'open' && (
        <Status tone="warning" text={describeReopening(t, finding, acceptance)} />
      )}
      {acceptance && state !== 'held' && <Signatures acceptance={acceptance} />}
      {children}
    </Flex>
  );
}
