import { Accordion, AccordionPanel, AccordionTrigger } from '@backstage/ui';
import { PropsWithChildren, ReactNode, useState } from 'react';
import { Inline } from './layout';
import styles from './display.module.css';

type Props = PropsWithChildren<{
  title: ReactNode;
  /** Stands beside the title while the content is closed. */
  preview?: ReactNode;
}>;

/** What a fold takes whose parent says whether it is open. */
export type ControlledFoldProps = Props & { isOpen: boolean; onToggle: (isOpen: boolean) => void };

/** Content that opens under its title. It is not mounted while closed, so it may load what it shows. */
export function ControlledFold({
  title,
  preview,
  isOpen,
  onToggle,
  children,
}: ControlledFoldProps) {
  return (
    <Accordion className={styles.fold} isExpanded={isOpen} onExpandedChange={onToggle}>
      <AccordionTrigger level={4}>
        <Inline>
          {title} {!isOpen && preview}
        </Inline>
      </AccordionTrigger>
      <AccordionPanel>
        {isOpen && <div className={styles.foldPanel}>{children}</div>}
      </AccordionPanel>
    </Accordion>
  );
}

/** A fold that keeps its own state. */
export function Fold({ startsOpen = false, ...props }: Props & { startsOpen?: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return <ControlledFold {...props} isOpen={isOpen} onToggle={setOpen} />;
}
