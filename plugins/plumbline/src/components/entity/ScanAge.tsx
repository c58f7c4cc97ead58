import { Text } from '@backstage/ui';
import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import { isScanning } from '../../data/scans';
import { useTranslate } from '../../translation';
import { describeAge } from '../../wording/scans';

/** How old the answer is, and whether a newer one is coming. */
export function ScanAge({ clusters }: { clusters: ClusterSummary[] }) {
  const t = useTranslate();
  const parts = [clusters.some(isScanning) && t('common.scan.running'), describeAge(t, clusters)];
  return (
    <Text variant="body-small" color="secondary">
      {parts.filter(Boolean).join(' ')}
    </Text>
  );
}
