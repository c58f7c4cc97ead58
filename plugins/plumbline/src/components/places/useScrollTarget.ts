import { useEffect, useRef } from 'react';
import { useLocation } from '../../navigation';
import { PlaceParam, SectionId, targetOf } from './places';
import { isChosenInPlace } from './useChoices';

const READER_EVENTS = ['wheel', 'touchmove', 'pointerdown', 'keydown'];

/** Keeps an element in view while what is around it loads, until the reader takes over. Gives the way to stop. */
function holdInView(element: Element, block: ScrollLogicalPosition): () => void {
  const observer = new ResizeObserver(() => element.scrollIntoView({ block }));
  for (let box: Element | null = element; box; box = box.parentElement) {
    observer.observe(box);
  }
  const release = () => {
    observer.disconnect();
    READER_EVENTS.forEach(type => window.removeEventListener(type, release, true));
  };
  READER_EVENTS.forEach(type => window.addEventListener(type, release, true));
  return release;
}

/** A ref for the element that stands for a section or a param's value. It is scrolled to when the URL leads there. */
export function useScrollTarget<Target extends Element = HTMLDivElement>(
  place: PlaceParam | `#${SectionId}` | undefined,
) {
  const ref = useRef<Target>(null);
  const location = useLocation();
  const isWanted =
    place !== undefined && targetOf(location) === place && !isChosenInPlace(location);
  useEffect(() => {
    if (!isWanted || !ref.current || typeof ResizeObserver === 'undefined') {
      return undefined;
    }
    // A field is read with the lines around it.
    return holdInView(ref.current, place === 'field' ? 'center' : 'start');
  }, [isWanted, place, location.search]);
  return ref;
}
