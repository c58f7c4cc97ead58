import { PropsWithChildren } from 'react';
import styles from './display.module.css';

/** Parts of one line, which wrap where the page is narrow. */
export function Inline({ outdated, children }: PropsWithChildren<{ outdated?: boolean }>) {
  return <span className={`${styles.inline} ${outdated ? styles.outdated : ''}`}>{children}</span>;
}

/** Greys out a result that may no longer be true. */
export function Outdated({ when, children }: PropsWithChildren<{ when: boolean }>) {
  return <div className={when ? styles.outdated : undefined}>{children}</div>;
}

/** A row and its button, which drops below it where the page is narrow. */
export function WithAction({ children }: PropsWithChildren) {
  return <div className={styles.withAction}>{children}</div>;
}
