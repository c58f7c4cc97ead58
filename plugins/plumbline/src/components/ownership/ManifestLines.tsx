import { Button } from '@backstage/ui';
import { KeyboardEvent, ReactNode, useState } from 'react';
import { useTranslate } from '../../translation';
import { YamlLine } from '../../wording/yamlLines';
import { useScrollTarget } from '../places/useScrollTarget';
import display from '../display/display.module.css';
import styles from './manifest.module.css';

const STEP = 300;

/** The whole YAML is one stop for Tab, and these keys move within it. */
function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const all = [
    ...event.currentTarget.closest('[data-yaml]')!.querySelectorAll<HTMLElement>('[data-field]'),
  ];
  const at = all.indexOf(event.currentTarget);
  const moves: Record<string, number> = {
    ArrowUp: at - 1,
    ArrowDown: at + 1,
    Home: 0,
    End: all.length - 1,
  };
  if (event.key in moves) {
    event.preventDefault();
    all[moves[event.key]]?.focus();
  }
}

/** YAML in which each field is a button. `children` stand below the `chosen` one. */
export function ManifestLines(props: {
  label: string;
  lines: YamlLine[];
  chosen?: YamlLine;
  onChoose: (line?: YamlLine) => void;
  children: ReactNode;
}) {
  const { lines, chosen, onChoose } = props;
  const t = useTranslate();
  const target = useScrollTarget(chosen && 'field');
  const [asked, setAsked] = useState(STEP);
  const [focused, setFocused] = useState<string>();
  const needed = chosen ? lines.indexOf(chosen) + 1 : 0;
  if (needed > asked) {
    setAsked(needed + STEP);
  }
  const shown = lines.slice(0, Math.max(asked, needed));
  const tabStop = shown.find(({ position }) => position === focused) ?? chosen ?? lines[0];
  return (
    <div>
      <div role="group" aria-label={props.label} data-yaml className={styles.yaml}>
        {shown.map(line => (
          <div key={line.position} ref={line === chosen ? target : undefined}>
            <button
              type="button"
              data-field
              className={`${display.code} ${styles.field}`}
              title={line.path}
              tabIndex={line === tabStop ? 0 : -1}
              aria-expanded={line === chosen}
              onClick={() => onChoose(line === chosen ? undefined : line)}
              onFocus={() => setFocused(line.position)}
              onKeyDown={moveFocus}
            >
              <span>{line.lead}</span>
              <span>{line.text}</span>
            </button>
            {line === chosen && props.children}
          </div>
        ))}
      </div>
      {shown.length < lines.length && (
        <Button variant="tertiary" onPress={() => setAsked(asked * 4)}>
          {t('common.showMore', { count: lines.length - shown.length })}
        </Button>
      )}
    </div>
  );
}
