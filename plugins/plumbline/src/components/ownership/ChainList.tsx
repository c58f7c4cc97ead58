import { Link, Text } from '@backstage/ui';
import { ClusterSummary, OwnerSummary } from '@plumbline/backstage-plugin-common';
import { describeRef, ownerKey } from '@plumbline/model';
import { useMemo } from 'react';
import { OwnerBranch, ownerTree } from '../../data/ownerTree';
import { isCurrent } from '../../data/scans';
import { useTranslate } from '../../translation';
import {
  describeDependencies,
  describeSource,
  nameRepository,
  stateOf,
  troubledFirst,
} from '../../wording/chain';
import { fullName } from '../../wording/names';
import { Inline } from '../display/layout';
import { ForgeLink } from '../display/links';
import { Notes, Status } from '../display/Status';
import { useGradually } from '../display/useGradually';
import { NamedObject } from './namedObjects';
import { useObjectsHref } from './useObjectsHref';
import styles from './chain.module.css';

type Context = { cluster: ClusterSummary; objects: NamedObject[] };

function Owner({ owner, cluster, objects }: Context & { owner: OwnerSummary }) {
  const t = useTranslate();
  const objectsHref = useObjectsHref(cluster.name);
  const state = stateOf(t, owner);
  const source = describeSource(t, owner, cluster);
  const key = ownerKey(owner.ref);
  const count = objects.filter(object => ownerKey(object.owner) === key).length;
  return (
    <>
      <Inline>
        <ForgeLink url={owner.origin?.url} title={owner.origin?.file}>
          <strong>{describeRef(owner.ref)}</strong>
        </ForgeLink>
        {source && <Text color="secondary">{source}</Text>}
        {state && (
          <Inline outdated={state.tone === 'plain' && !isCurrent(cluster.drift)}>
            <Status pill {...state} />
          </Inline>
        )}
        {count > 0 && (
          <Link href={objectsHref({ owner: fullName(owner.ref) })}>
            {t('ownership.objects.title', { count })}
          </Link>
        )}
      </Inline>
      <Notes statements={describeDependencies(t, owner)} />
    </>
  );
}

function Branches({ branches, ...context }: Context & { branches: OwnerBranch[] }) {
  const [shown, more] = useGradually(branches, 50);
  return (
    <ul>
      {shown.map(({ ref, owner, children }) => (
        <li key={ownerKey(ref)}>
          {owner ? (
            <Owner owner={owner} {...context} />
          ) : (
            <Text color="secondary">{describeRef(ref)}</Text>
          )}
          {children.length > 0 && <Branches branches={children} {...context} />}
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}

/** The chain as nested lists. Unlike the graph, it leaves no owner out. */
export function ChainList({ owners, ...context }: Context & { owners: OwnerSummary[] }) {
  const t = useTranslate();
  const roots = useMemo(() => ownerTree(troubledFirst(t, owners)), [t, owners]);
  return (
    <ul aria-label={t('ownership.graph.list')} className={styles.tree}>
      <li>
        <ForgeLink url={context.cluster.repositoryUrl}>
          {t('ownership.graph.repository')} {nameRepository(context.cluster)}
        </ForgeLink>
        <Branches branches={roots} {...context} />
      </li>
    </ul>
  );
}
