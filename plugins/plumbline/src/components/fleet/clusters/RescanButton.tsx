import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import { RiRefreshLine } from '@remixicon/react';
import { isScanning } from '../../../data/scans';
import { useTranslate } from '../../../translation';
import { GuardedButton } from '../../display/GuardedButton';
import { Status } from '../../display/Status';
import { useRescan } from '../../display/useRescan';
import { Footnote } from '../Footnote';

/** Asks for a scan of a cluster, or says why the user may not. */
export function RescanButton(props: { cluster: ClusterSummary; onAsked: () => void }) {
  const { cluster, onAsked } = props;
  const t = useTranslate();
  const { button, failure } = useRescan(cluster, onAsked);
  return (
    <>
      <GuardedButton
        {...button}
        variant="secondary"
        iconStart={<RiRefreshLine />}
        aria-label={t('common.rescan.label', { cluster: cluster.name })}
      >
        {t('common.rescan.action')}
      </GuardedButton>
      <span role="status">
        {isScanning(cluster) && <Footnote>{t('common.scan.running')}</Footnote>}
        {failure && <Status tone="danger" text={failure} />}
      </span>
    </>
  );
}
