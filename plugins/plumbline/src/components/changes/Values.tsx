import { Flex, Text } from '@backstage/ui';
import { Value } from '@plumbline/model';
import { PropsWithChildren, useMemo } from 'react';
import { useTranslate } from '../../translation';
import { lineDiff } from '../../wording/lineDiff';
import { describeReordering } from '../../wording/order';
import { isBlock, sideBySide } from '../../wording/values';
import { Inline } from '../display/layout';
import { ShownValue } from '../display/values';
import { DiffLines } from './DiffLines';

/** A value, with whose it is. */
export function Side({ label, value, text }: { label: string; value?: Value; text?: string }) {
  return (
    <Flex gap="1.5" align="baseline">
      <Text color="secondary" style={{ flex: 'none' }}>
        {label}
      </Text>{' '}
      <ShownValue value={value} text={text} />
    </Flex>
  );
}

function TextDiff({ declared, live }: { declared?: Value; live?: Value }) {
  const t = useTranslate();
  return <DiffLines lines={useMemo(() => lineDiff(t, declared, live), [t, declared, live])} />;
}

/** The value in Git beside the live one, and then any further sides. */
export function Values(props: PropsWithChildren<{ declared?: Value; live?: Value }>) {
  const { declared, live, children } = props;
  const t = useTranslate();
  const reordering = describeReordering(t, declared, live);
  const [declaredText, liveText] = reordering?.orders ?? sideBySide(t, declared, live);
  if (!reordering?.orders && isBlock(declared) && isBlock(live)) {
    return (
      <>
        <Text color="secondary">{t('drift.finding.diff')}</Text>
        <TextDiff declared={declared} live={live} />
        {children}
      </>
    );
  }
  return (
    <Inline>
      <Side label={t('drift.finding.declared')} value={declared} text={declaredText} />
      <Side label={t('drift.finding.live')} value={live} text={liveText} />
      {reordering && <Text color="secondary">{reordering.words}</Text>}
      {children}
    </Inline>
  );
}
