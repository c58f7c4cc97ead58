import { useEntityPresentation } from '@backstage/plugin-catalog-react';
import { useEntityTabHref } from '../../navigation';
import { useTranslate } from '../../translation';
import { JudgedPart } from '../../wording/parts';
import { Inline } from '../display/layout';
import { PageLink } from '../display/PageLink';
import { Status } from '../display/Status';
import styles from './parts.module.css';

function PartRow({ part, cluster }: { part: JudgedPart; cluster?: string }) {
  const t = useTranslate();
  const { ref, troubles, drift, counts } = part;
  const { primaryTitle } = useEntityPresentation(ref);
  const tab = useEntityTabHref(ref, { cluster });
  const pullRequests = useEntityTabHref(ref, { cluster, section: 'pull-requests' });
  const findings = useEntityTabHref(ref, { cluster, section: 'drift' });
  return (
    <li className={styles.part}>
      <PageLink href={tab}>
        <strong>{primaryTitle}</strong>
      </PageLink>
      <Inline>
        {troubles.map(trouble => (
          <Status key={trouble.text} {...trouble} />
        ))}
        {counts.pullRequests > 0 && (
          <PageLink href={pullRequests}>
            {t('card.parts.pullRequests', { count: counts.pullRequests })}
          </PageLink>
        )}
      </Inline>
      <div className={styles.verdicts}>
        {drift.map(verdict => (
          <PageLink key={verdict.text} href={findings} standalone>
            <Status pill {...verdict} />
          </PageLink>
        ))}
      </div>
    </li>
  );
}

/** The parts of a roll-up, each linked to its own tab, at `cluster` if one is given. */
export function PartRows({ parts, cluster }: { parts: JudgedPart[]; cluster?: string }) {
  const t = useTranslate();
  return (
    <div className={styles.frame}>
      <ul className={styles.parts} aria-label={t('card.parts.title')}>
        {parts.map(part => (
          <PartRow key={part.ref} part={part} cluster={cluster} />
        ))}
      </ul>
    </div>
  );
}
