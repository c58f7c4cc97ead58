import { SearchField } from '@backstage/ui';
import { useDraft } from '../places/useDraft';
import styles from './fleet.module.css';
import { useFilters } from './useFilters';

/** A field whose text goes to the URL's `search` once the typing pauses. */
export function SearchBox({ label }: { label: string }) {
  const [{ search = '' }, update] = useFilters();
  const [typed, setTyped] = useDraft(search, text => update({ search: text }, { replace: true }));
  return (
    <SearchField
      aria-label={label}
      placeholder={label}
      className={styles.search}
      value={typed}
      onChange={setTyped}
    />
  );
}
