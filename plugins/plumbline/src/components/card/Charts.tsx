import { ObjectSummary, OwnerSummary } from '@plumbline/backstage-plugin-common';
import { ownerKey } from '@plumbline/model';
import { Fragment } from 'react';
import { ClusterView } from '../../data/EntityView';
import { useTranslate } from '../../translation';
import { briefName, fullName, isSameOwner } from '../../wording/names';
import { Inline } from '../display/layout';
import { FileLink } from '../display/links';
import { CardLink } from './CardLink';
import styles from './card.module.css';

const MOST_CHARTS = 2;
const MOST_WORKLOADS = 3;

const isWorkload = ({ keyValues }: ObjectSummary) => keyValues.some(it => it.label === 'image');

function Workloads({ owner, cluster }: { owner: OwnerSummary; cluster: ClusterView }) {
  const t = useTranslate();
  const workloads = cluster.objects.filter(
    it => isSameOwner(it.owner, owner.ref) && isWorkload(it),
  );
  const all = { cluster: cluster.name, view: 'objects', owner: fullName(owner.ref) };
  if (workloads.length === 0) {
    return <CardLink to={all}>{t('card.chart.objects', { count: owner.objectCount })}</CardLink>;
  }
  const count = workloads.length - MOST_WORKLOADS;
  return (
    <>
      {workloads.slice(0, MOST_WORKLOADS).map(({ id, ref }, index) => (
        <Fragment key={id}>
          {index > 0 && ', '}
          <CardLink to={{ cluster: cluster.name, object: fullName(ref) }}>
            {briefName(ref)}
          </CardLink>
        </Fragment>
      ))}
      {count > 0 && (
        <>
          {' '}
          <CardLink to={all}>{t('card.andMore', { count })}</CardLink>
        </>
      )}
    </>
  );
}

/** The workloads that the entity's charts make in a cluster, and the values to edit. */
export function Charts({ cluster }: { cluster: ClusterView }) {
  const t = useTranslate();
  const releases = cluster.owners.filter(({ chart, values }) => chart || values);
  return releases.slice(0, MOST_CHARTS).map(owner => (
    <div key={ownerKey(owner.ref)} className={styles.chart}>
      <Inline>
        {owner.chart && owner.objectCount > 0 && (
          <span>
            {t('card.chart.makes', {
              chart: <>{`${owner.chart.name} ${owner.chart.version}`}</>,
              workloads: <Workloads owner={owner} cluster={cluster} />,
            })}
          </span>
        )}
        {owner.values && (
          <span>{t('card.chart.values', { file: <FileLink origin={owner.values} /> })}</span>
        )}
      </Inline>
    </div>
  ));
}
