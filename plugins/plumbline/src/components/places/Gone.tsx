import { Status } from '../display/Status';
import { PlaceParam } from './places';
import { useScrollTarget } from './useScrollTarget';
import styles from './places.module.css';

/** Stands where the URL leads, when what it names is not there. */
export function Gone({ place, text }: { place: PlaceParam; text: string }) {
  return (
    <div ref={useScrollTarget(place)} className={styles.target}>
      <Status tone="warning" text={text} />
    </div>
  );
}
