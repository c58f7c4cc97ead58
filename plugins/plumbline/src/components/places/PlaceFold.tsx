import { Accordion, AccordionPanel, AccordionTrigger } from '@backstage/ui';
import { PropsWithChildren, ReactNode, useEffect } from 'react';
import { Inline } from '../display/layout';
import { PlaceParam } from './places';
import { useScrollTarget } from './useScrollTarget';
import display from '../display/display.module.css';
import styles from './places.module.css';

/** A fold that is open while the URL names it. Its content is not mounted while it is closed. */
export function PlaceFold(
  props: PropsWithChildren<{
    place: PlaceParam;
    title: ReactNode;
    /** Stands beside the title while the content is closed. */
    preview?: ReactNode;
    isOpen: boolean;
    onToggle: (isOpen: boolean) => void;
  }>,
) {
  const { place, isOpen } = props;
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
      <Accordion className={display.fold} isExpanded={isOpen} onExpandedChange={props.onToggle}>
        <AccordionTrigger level={4}>
          <Inline>
            {props.title} {!isOpen && props.preview}
          </Inline>
        </AccordionTrigger>
        <AccordionPanel>
          {isOpen && <div className={styles.panel}>{props.children}</div>}
        </AccordionPanel>
      </Accordion>
    </div>
  );
}
