import { useCallback, useEffect, useState } from 'react';
import useMountedState from 'react-use/esm/useMountedState';

type Request<Value> = { load: () => Promise<Value>; retries: number };

/** The outcome of the last load that has ended. */
type Loaded<Value> = { value?: Value; error?: unknown; isRetrying: boolean; retry: () => void };

/**
 * Calls `load`, and again when it changes, but one call at a time. A large fleet has news more often than a long list
 * takes to load, so starting over at each would never show anything.
 */
export function useLoaded<Value>(load: () => Promise<Value>): Loaded<Value> {
  const isMounted = useMountedState();
  const [retries, setRetries] = useState(0);
  const [request, setRequest] = useState<Request<Value>>({ load, retries });
  const [outcome, setOutcome] = useState<{ of: Request<Value>; value?: Value; error?: unknown }>();
  if (outcome?.of === request && (request.load !== load || request.retries !== retries)) {
    setRequest({ load, retries });
  }

  useEffect(() => {
    request
      .load()
      .then(
        value => ({ value }),
        error => ({ error }),
      )
      .then(result => isMounted() && setOutcome({ of: request, ...result }));
  }, [request, isMounted]);

  const retry = useCallback(() => setRetries(count => count + 1), []);
  const isRetrying = retries !== (outcome?.of.retries ?? 0);
  return { value: outcome?.value, error: outcome?.error, isRetrying, retry };
}
