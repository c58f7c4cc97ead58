import { EntityInfoCard } from '@backstage/plugin-catalog-react';
import { Flex } from '@backstage/ui';
import { PropsWithChildren, ReactNode } from 'react';
import { SectionId } from './places';
import { useScrollTarget } from './useScrollTarget';
import styles from './places.module.css';

/** One of the tab's answers. It scrolls into view when the URL names it. */
export function Section(
  props: PropsWithChildren<{ id: SectionId; title: string; aside?: ReactNode }>,
) {
  const ref = useScrollTarget<HTMLElement>(`#${props.id}`);
  return (
    <section ref={ref} id={props.id} aria-label={props.title} className={styles.target}>
      <EntityInfoCard title={props.title} headerActions={props.aside}>
        <Flex direction="column" gap="3">
          {props.children}
        </Flex>
      </EntityInfoCard>
    </section>
  );
}
