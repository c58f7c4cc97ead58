import { Accordion, AccordionPanel, AccordionTrigger } from '@backstage/ui';
import { PropsWithChildren, ReactNode, useState } from 'react';
import { Inline } from './layout';
import styles from './display.module.css';

/** Content that opens under its title. It is not mounted while closed, so it may load what it shows. */
export function Fold(
  props: PropsWithChildren<{
    title: ReactNode;
    /** Stands beside the title while the content is closed. */
    preview?: ReactNode;
    startsOpen?: boolean;
  }>,
) {
  const [open, setOpen] = useState(props.startsOpen ?? false);
  return (
    <Accordion className={styles.fold} isExpanded={open} onExpandedChange={setOpen}>
      <AccordionTrigger level={4}>
        <Inline>
          {props.title} {!open && props.preview}
        </Inline>
      </AccordionTrigger>
      <AccordionPanel>
        {open && <div className={styles.foldPanel}>{props.children}</div>}
      </AccordionPanel>
    </Accordion>
  );
}
