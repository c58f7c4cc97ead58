import { useEffect } from 'react';
import { ControlledFold, ControlledFoldProps } from '../display/Fold';
import { PlaceParam } from './places';
import { useScrollTarget } from './useScrollTarget';
import styles from './places.module.css';

/** A fold that is open while the URL names it. */
export function PlaceFold({ place, ...props }: ControlledFoldProps & { place: PlaceParam }) {
  const { isOpen } = props;
  const ref = useScrollTarget(isOpen ? place : undefined);
  // Opening one closes another, which may pull the pressed title out of view.
  useEffect(() => {
    const fold = ref.current;
    if (isOpen && fold?.contains(document.activeElement) && fold.getBoundingClientRect().top < 0) {
      fold.scrollIntoView();
    }
  }, [isOpen, ref]);
  return (
    <div ref={ref} className={styles.target}>
      <ControlledFold {...props} />
    </div>
  );
}
