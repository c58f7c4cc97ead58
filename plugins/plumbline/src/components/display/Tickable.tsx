import { Checkbox, Flex } from '@backstage/ui';
import { PropsWithChildren } from 'react';
import styles from './display.module.css';

/** A row with a box to tick. */
export function Tickable(
  props: PropsWithChildren<{
    label: string;
    ticked: boolean;
    disabled?: boolean;
    onChange: (ticked: boolean) => void;
  }>,
) {
  return (
    <Flex gap="3" align="start">
      <Checkbox
        aria-label={props.label}
        className={styles.tick}
        isSelected={props.ticked}
        isDisabled={props.disabled}
        onChange={props.onChange}
      />
      {props.children}
    </Flex>
  );
}
