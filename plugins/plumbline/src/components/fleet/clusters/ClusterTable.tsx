import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import { Fragment } from 'react';
import { isFullyRendered } from '../../../data/coverage';
import { isCurrent } from '../../../data/scans';
import { FleetPlace } from '../../../navigation';
import { useTranslate } from '../../../translation';
import {
  checkedCell,
  driftCell,
  pendingCell,
  renderedCell,
  SCAN_KINDS,
  scanCell,
} from '../../../wording/fleet/clusterCells';
import { isCompleteFor } from '../../../wording/fleet/verdict';
import { shortRevision } from '../../../wording/names';
import { Statement } from '../../../wording/statement';
import { Outdated } from '../../display/layout';
import { Status } from '../../display/Status';
import { DataTable } from '../DataTable';
import { EntityTabLink } from '../EntityTabLink';
import { FleetLink } from '../FleetLink';
import { Footnote } from '../Footnote';
import { Fleet } from '../useFleet';
import { RescanButton } from './RescanButton';
import styles from '../fleet.module.css';

type Props = { cluster: ClusterSummary };

/** A cell's statement, as a link to its list if that has anything to show. */
function Count(props: Props & { said: Statement; page?: FleetPlace['page'] | false }) {
  const status = <Status {...props.said} prominent />;
  return props.page ? (
    <FleetLink page={props.page} query={{ cluster: props.cluster.name }}>
      {status}
    </FleetLink>
  ) : (
    status
  );
}

function Name({ cluster: { name, branch, revision, path, registeredBy } }: Props) {
  const t = useTranslate();
  return (
    <>
      <strong>{name}</strong>
      <Footnote>{path}</Footnote>
      <Footnote>
        {[branch, revision && shortRevision(revision)].filter(Boolean).join(' @ ')}
      </Footnote>
      {registeredBy && (
        <Footnote>
          {t('fleet.clusters.registeredBy', { entity: <EntityTabLink entity={registeredBy} /> })}
        </Footnote>
      )}
    </>
  );
}

function Checked({ cluster }: Props) {
  const t = useTranslate();
  const { uncheckedValues: values, unexpandedCharts: charts } = cluster.counts;
  return (
    <>
      <Count cluster={cluster} said={checkedCell(t, cluster)} />
      {charts > 0 && <Footnote>{t('fleet.cells.charts', { count: charts })}</Footnote>}
      {values > 0 && <Footnote>{t('fleet.cells.values', { count: values })}</Footnote>}
    </>
  );
}

function Drift({ cluster, complete }: Props & { complete: boolean }) {
  const t = useTranslate();
  const { openFindings, acceptedFindings: accepted, heldFindings: held } = cluster.counts;
  return (
    <>
      <Outdated when={openFindings > 0 && !isCurrent(cluster.drift)}>
        <Count
          cluster={cluster}
          said={driftCell(t, cluster, complete)}
          page={openFindings > 0 && 'drift'}
        />
      </Outdated>
      {accepted > 0 && <Footnote>{t('drift.verdict.accepted', { count: accepted })}</Footnote>}
      {held > 0 && <Footnote>{t('drift.verdict.held', { count: held })}</Footnote>}
    </>
  );
}

function Pending({ cluster }: Props) {
  const t = useTranslate();
  const { pullRequests: count, unappliedChanges: unapplied } = cluster.counts;
  const said = pendingCell(t, count, {
    forge: cluster.pullRequests,
    sure: isFullyRendered(cluster),
  });
  return (
    <>
      <Count cluster={cluster} said={said} page={count > 0 && 'pull-requests'} />
      {unapplied > 0 && <Footnote>{t('common.flux.unapplied', { count: unapplied })}</Footnote>}
    </>
  );
}

function Scans({ cluster }: Props) {
  const t = useTranslate();
  return (
    <dl className={styles.scans}>
      {SCAN_KINDS.map(kind => (
        <Fragment key={kind}>
          <dt>{t(`fleet.scans.${kind}`)}</dt>
          <dd>
            <Status {...scanCell(t, cluster[kind])} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** The clusters of one repository: how much of each is seen, its drift, what is coming, and how old that is. */
export function ClusterTable(props: {
  repository: string;
  clusters: ClusterSummary[];
  fleet: Fleet;
}) {
  const { repository, clusters, fleet } = props;
  const t = useTranslate();
  return (
    <DataTable
      label={t('fleet.clusters.label', { repository })}
      items={clusters}
      keyOf={({ name }) => name}
      columns={[
        { label: t('fleet.clusters.cluster'), width: 17, cell: it => <Name cluster={it} /> },
        {
          label: t('fleet.clusters.rendered'),
          width: 12,
          cell: it => (
            <Count
              cluster={it}
              said={renderedCell(t, it)}
              page={it.counts.owners > 0 && 'kustomizations'}
            />
          ),
        },
        { label: t('fleet.clusters.checked'), width: 14, cell: it => <Checked cluster={it} /> },
        {
          label: t('fleet.clusters.drift'),
          width: 13,
          cell: it => <Drift cluster={it} complete={isCompleteFor(it, fleet.clusters)} />,
        },
        { label: t('fleet.clusters.pending'), width: 15, cell: it => <Pending cluster={it} /> },
        { label: t('fleet.clusters.scanned'), width: 16, cell: it => <Scans cluster={it} /> },
        {
          label: t('fleet.clusters.actions'),
          width: 13,
          cell: it => <RescanButton cluster={it} onAsked={fleet.reload} />,
        },
      ]}
    />
  );
}
