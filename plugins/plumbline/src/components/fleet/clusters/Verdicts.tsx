import { Card, CardBody } from '@backstage/ui';
import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import { PropsWithChildren } from 'react';
import { Listing } from '../../../data/listAll';
import { isCurrent } from '../../../data/scans';
import { useTranslate } from '../../../translation';
import { judgeFleetDrift, judgeSight } from '../../../wording/fleet/verdict';
import { Statement } from '../../../wording/statement';
import { Outdated } from '../../display/layout';
import { PageLink } from '../../display/PageLink';
import { Status } from '../../display/Status';
import { FleetLink } from '../FleetLink';
import { useFilteredHref } from '../useFilters';
import styles from '../fleet.module.css';

function Verdict({ children, ...statement }: PropsWithChildren<Statement>) {
  return (
    <Card>
      <CardBody className={styles.bar}>
        <span className={styles.verdict}>
          <Status {...statement} prominent />
        </span>
        {children}
      </CardBody>
    </Card>
  );
}

/** The page in two lines: what is not seen, and what has drifted. `causesId` names the part that says why. */
export function Verdicts(props: { clusters: Listing<ClusterSummary>; causesId?: string }) {
  const { clusters, causesId } = props;
  const t = useTranslate();
  const here = useFilteredHref({ page: 'clusters' });
  const drift = judgeFleetDrift(t, clusters);
  const isOld = clusters.items.some(it => it.counts.openFindings > 0 && !isCurrent(it.drift));
  return (
    <div className={styles.verdicts}>
      <Verdict {...judgeSight(t, clusters)}>
        {causesId && <PageLink href={`${here}#${causesId}`}>{t('fleet.clusters.why')}</PageLink>}
      </Verdict>
      {drift && (
        <Outdated when={isOld}>
          <Verdict {...drift}>
            {drift.tone === 'warning' && (
              <FleetLink page="drift">{t('fleet.clusters.seeDrift')}</FleetLink>
            )}
          </Verdict>
        </Outdated>
      )}
    </div>
  );
}
