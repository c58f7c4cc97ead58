import { useEntity } from '@backstage/plugin-catalog-react';
import { Text } from '@backstage/ui';
import { ClusterView, isRollUp } from '../../data/EntityView';
import { groupBy } from '../../data/groupBy';
import { isCurrent } from '../../data/scans';
import { useTranslate } from '../../translation';
import {
  describeCluster,
  describeRollUp,
  describeUnapplied,
  mainVersion,
} from '../../wording/clusters';
import { judgeDrift } from '../../wording/drift';
import { describeLiveValue, isApplied } from '../../wording/liveValues';
import { qualifiedName } from '../../wording/names';
import { countOwners, describeApplied, fluxState } from '../../wording/owners';
import { distinct, weightOf } from '../../wording/statement';
import { Inline, Outdated } from '../display/layout';
import { ForgeLink } from '../display/links';
import { Notes, Status } from '../display/Status';
import { Code } from '../display/values';
import { CardLink } from './CardLink';
import { Charts } from './Charts';
import styles from './card.module.css';

const MOST_OWNERS = 2;
const MOST_NOTES = 4;

function Owners({ cluster }: { cluster: ClusterView }) {
  const t = useTranslate();
  const count = cluster.owners.length;
  if (isRollUp(cluster)) {
    const kinds = [...groupBy(cluster.owners, ({ ref }) => ref.kind)];
    return (
      <Text color="secondary">
        {countOwners(
          t,
          kinds.map(([kind, all]) => [kind, all.length]),
        )}
      </Text>
    );
  }
  return (
    <>
      {cluster.owners.slice(0, MOST_OWNERS).map(({ ref, origin }) => (
        <div key={`${ref.kind} ${qualifiedName(ref)}`}>
          <Text color="secondary">{ref.kind}</Text>{' '}
          <ForgeLink url={origin?.url}>{qualifiedName(ref)}</ForgeLink>
        </div>
      ))}
      {count > MOST_OWNERS && (
        <CardLink to={{ cluster: cluster.name }}>
          {t('card.andMore', { count: count - MOST_OWNERS })}
        </CardLink>
      )}
    </>
  );
}

function Version({ cluster }: { cluster: ClusterView }) {
  const t = useTranslate();
  const version = mainVersion(cluster, useEntity().entity.metadata.name);
  if (!version) {
    return null;
  }
  const live = describeLiveValue(t, cluster, version.object, version);
  return (
    <Inline>
      <ForgeLink
        url={version.origin?.url}
        title={t(version.label === 'chart' ? 'card.version.chart' : 'card.version.image')}
      >
        <Code>{version.version}</Code>
      </ForgeLink>
      {(live || !isApplied(cluster)) && <Status tone="plain" text={t('card.version.inGit')} />}
      {live && <Status {...live} />}
    </Inline>
  );
}

function Remarks({ cluster }: { cluster: ClusterView }) {
  const t = useTranslate();
  const { name, owners } = cluster;
  const applied = describeApplied(t, owners);
  const unapplied = describeUnapplied(t, cluster);
  const all = isRollUp(cluster) ? describeRollUp(t, cluster) : describeCluster(t, cluster);
  const notes = all.length > MOST_NOTES ? all.sort((a, b) => weightOf(b) - weightOf(a)) : all;
  return (
    <div className={styles.notes}>
      {!isRollUp(cluster) && cluster.owners.some(({ chart, values }) => chart || values) && (
        <Outdated when={!isCurrent(cluster.git)}>
          <Charts cluster={cluster} />
        </Outdated>
      )}
      {(applied || unapplied) && (
        <Inline outdated={!isCurrent(cluster.git) || !isCurrent(cluster.drift)}>
          {applied && <Status tone="plain" text={applied} />}
          {unapplied && (
            <CardLink to={{ cluster: name, section: 'unapplied' }}>{unapplied}</CardLink>
          )}
        </Inline>
      )}
      <Notes statements={notes.slice(0, MOST_NOTES)} />
      {notes.length > MOST_NOTES && (
        <CardLink to={{ cluster: name }}>
          {t('card.andMore', { count: notes.length - MOST_NOTES })}
        </CardLink>
      )}
    </div>
  );
}

/** One cluster: who deploys the entity there, at what version, how Flux fares, and the drift. */
export function ClusterRow({ cluster }: { cluster: ClusterView }) {
  const t = useTranslate();
  const { name, owners } = cluster;
  const states = distinct(owners.flatMap(owner => fluxState(t, owner) ?? []));
  // "Ready" beside "Not ready" would only puzzle.
  const amiss = states.filter(state => weightOf(state) > 0);
  const gitIsOld = !isCurrent(cluster.git);
  const driftIsOld = !isCurrent(cluster.drift);
  return (
    <li className={styles.cluster} aria-label={name}>
      <CardLink to={{ cluster: name }}>
        <strong>{name}</strong>
      </CardLink>
      <Outdated when={gitIsOld}>
        <Owners cluster={cluster} />
      </Outdated>
      <Outdated when={gitIsOld}>
        <Version cluster={cluster} />
      </Outdated>
      <Outdated when={driftIsOld}>
        <Inline>
          {(amiss.length > 0 ? amiss : states).map(state => (
            <Status key={state.text} {...state} />
          ))}
        </Inline>
      </Outdated>
      <div className={styles.drift}>
        <Outdated when={driftIsOld}>
          <CardLink to={{ cluster: name, section: 'drift' }} standalone>
            <Status pill {...judgeDrift(t, cluster).headline} />
          </CardLink>
        </Outdated>
      </div>
      <Remarks cluster={cluster} />
    </li>
  );
}
