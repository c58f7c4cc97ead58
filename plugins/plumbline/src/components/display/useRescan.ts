import { useApi } from '@backstage/frontend-plugin-api';
import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import useAsyncFn from 'react-use/esm/useAsyncFn';
import { plumblineApiRef } from '../../api';
import { useTranslate } from '../../translation';
import { describeRefusal } from '../../wording/errors';

/** The props of a guarded button that asks for a scan of a cluster, and why its last request failed. */
export function useRescan({ name, mayScan }: ClusterSummary, onAsked: () => void) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const denied = t('common.rescan.denied', { cluster: name });
  const failed = t('common.rescan.failed', { cluster: name });
  const [{ loading, value }, rescan] = useAsyncFn(async () => {
    try {
      await api.requestScan({ cluster: name });
      onAsked();
      return undefined;
    } catch (error) {
      return describeRefusal(error, { denied, failed });
    }
  }, [api, name, onAsked, denied, failed]);
  return {
    button: { refusal: mayScan ? undefined : denied, isPending: loading, onPress: rescan },
    failure: loading ? undefined : value,
  };
}
