import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import { useCallback, useEffect, useState } from 'react';
import useEvent from 'react-use/esm/useEvent';
import { isWithdrawn } from './errors';
import { Listing } from './listAll';
import { isScanning } from './scans';

const POLL_WHILE_SCANNING_MS = 1_500;
const POLL_AT_REST_MS = 30_000;
const POLL_PER_CLUSTER_MS = 150;

/** Among many clusters one is always being scanned, and their lists are long. */
function pauseFor(clusters: ClusterSummary[]): number {
  const pause = Math.max(POLL_WHILE_SCANNING_MS, clusters.length * POLL_PER_CLUSTER_MS);
  return clusters.some(isScanning) ? Math.min(pause, POLL_AT_REST_MS) : POLL_AT_REST_MS;
}

/** Reads the summaries of some clusters, and gives the way to load what is behind them, which may build on the last value. */
type Look<Value> = () => Promise<{
  clusters: Listing<ClusterSummary>;
  load: (last?: Value) => Promise<Value>;
}>;

/** With both a value and an error, the value is the last one that did load. */
type Polled<Value> = { value?: Value; error?: unknown };

/** Keeps a value fresh: polls the summaries, and loads it anew when they move. Another `look` starts from nothing. */
export function usePolled<Value>(look: Look<Value>): Polled<Value> & { reload: () => void } {
  const [state, setState] = useState<Polled<Value> & { look?: Look<Value> }>({});
  const [reloads, setReloads] = useState(0);

  useEffect(() => {
    let active = true;
    let timer: ReturnType<typeof setTimeout>;
    let last: { fingerprint: string; value: Value } | undefined;

    async function read(): Promise<Polled<Value> & { pause?: number }> {
      try {
        // Summaries come first: a scan that ends during the other requests is then seen by the next poll.
        const { clusters, load } = await look();
        const fingerprint = JSON.stringify(clusters);
        if (last?.fingerprint !== fingerprint) {
          last = { fingerprint, value: await load(last?.value) };
        }
        return { value: last.value, pause: pauseFor(clusters.items) };
      } catch (error) {
        return { error };
      }
    }

    async function poll() {
      const { value, error, pause = POLL_AT_REST_MS } = await read();
      if (!active) {
        return;
      }
      setState(previous => {
        const mayKeep = previous.look === look && !isWithdrawn(error);
        return { look, value: value ?? (mayKeep ? previous.value : undefined), error };
      });
      timer = setTimeout(poll, pause);
    }

    poll();
    return () => {
      active = false;
      clearTimeout(timer);
    };
  }, [look, reloads]);

  const reload = useCallback(() => setReloads(count => count + 1), []);
  // Whoever comes back from a terminal or the forge has likely just changed something.
  useEvent('focus', reload);
  return state.look === look ? { value: state.value, error: state.error, reload } : { reload };
}
