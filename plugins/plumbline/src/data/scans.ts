import { ClusterSummary, ScanState } from '@plumbline/backstage-plugin-common';

/** The three scans of a cluster. */
export const scansOf = ({ git, pullRequests, drift }: ClusterSummary) => [git, pullRequests, drift];

/** Whether any scan of the cluster is running, or has been asked for. */
export function isScanning(cluster: ClusterSummary): boolean {
  return scansOf(cluster).some(scan => scan.scanning);
}

/** Whether what a scan found may be taken as today's truth. */
export function isCurrent(scan: ScanState): boolean {
  return scan.status === 'ok' && !scan.stale;
}

/** When the scan that succeeded longest ago did so. */
export function oldestSuccess(scans: ScanState[]): string | undefined {
  return scans
    .flatMap(scan => (scan.status !== 'unavailable' && scan.lastSuccessAt) || [])
    .sort((a, b) => Date.parse(a) - Date.parse(b))[0];
}
