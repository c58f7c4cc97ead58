import { Alert, Flex, Select, Text } from '@backstage/ui';
import { RiRefreshLine } from '@remixicon/react';
import { holdsNothing } from '../../data/coverage';
import { ClusterView, isMatched } from '../../data/EntityView';
import { isCurrent } from '../../data/scans';
import { Translate, useTranslate } from '../../translation';
import { judgeDrift } from '../../wording/drift';
import { shortRevision } from '../../wording/names';
import { describeApplied } from '../../wording/owners';
import { GuardedButton } from '../display/GuardedButton';
import { Inline } from '../display/layout';
import { useRescan } from '../display/useRescan';
import { Code } from '../display/values';
import { ScanAge } from '../entity/ScanAge';

function sumUp(t: Translate, cluster: ClusterView): string {
  if (isMatched(cluster)) {
    return judgeDrift(t, cluster).headline.text;
  }
  return t(holdsNothing(cluster) ? 'ownership.toolbar.noMatch' : 'ownership.toolbar.matchUnknown');
}

/** The cluster on show, how fresh its answers are, and the way to fresher ones. */
export function Toolbar(props: {
  clusters: ClusterView[];
  cluster: ClusterView;
  onPick: (name: string) => void;
  onRescan: () => void;
}) {
  const t = useTranslate();
  const { clusters, cluster, onPick, onRescan } = props;
  const applied = describeApplied(t, cluster.owners);
  const { button, failure } = useRescan(cluster, onRescan);

  return (
    <>
      <Flex align="center" gap="3" style={{ flexWrap: 'wrap' }}>
        <Text id="plumbline-cluster" weight="bold">
          {t('ownership.toolbar.cluster')}
        </Text>
        <Select
          aria-labelledby="plumbline-cluster"
          style={{ flex: 'none', width: '14rem' }}
          value={cluster.name}
          onChange={name => onPick(String(name))}
          options={clusters.map(option => ({
            id: option.name,
            label: option.name,
            description: sumUp(t, option),
          }))}
        />
        {applied && (
          <Inline outdated={!isCurrent(cluster.git) || !isCurrent(cluster.drift)}>{applied}</Inline>
        )}
        {!applied && cluster.revision && (
          <Text color="secondary">
            {t('ownership.toolbar.rendered', {
              branch: cluster.branch ?? t('ownership.toolbar.defaultBranch'),
              revision: <Code title={cluster.revision}>{shortRevision(cluster.revision)}</Code>,
            })}
          </Text>
        )}
        <Flex align="center" justify="end" gap="3" grow>
          <ScanAge clusters={[cluster]} />
          <GuardedButton {...button} variant="secondary" iconStart={<RiRefreshLine />}>
            {t('common.rescan.action')}
          </GuardedButton>
        </Flex>
      </Flex>
      {failure && <Alert role="alert" status="danger" icon title={failure} />}
    </>
  );
}
