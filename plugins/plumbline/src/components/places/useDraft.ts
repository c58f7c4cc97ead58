import { useEffect, useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';
import useLatest from 'react-use/esm/useLatest';

const PAUSE_MS = 250;

/** The text of a field, and the way to change it. */
export type Draft = readonly [string, (text: string) => void];

/** A text that is `kept` in the URL. What is typed shows at once, and goes to `keep` once the typing pauses. */
export function useDraft(kept: string, keep: (text: string) => void): Draft {
  const [draft, setDraft] = useState<string>();
  // Another param may change during the pause.
  const latest = useLatest(keep);
  useDebounce(() => draft !== undefined && latest.current(draft), PAUSE_MS, [draft]);
  useEffect(() => {
    if (draft === kept) {
      setDraft(undefined);
    }
  }, [draft, kept]);
  return [draft ?? kept, setDraft];
}
