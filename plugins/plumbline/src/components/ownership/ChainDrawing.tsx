import { DependencyGraph, DependencyGraphTypes } from '@backstage/core-components';
import { Link } from '@backstage/ui';
import { OwnerSummary } from '@plumbline/backstage-plugin-common';
import { useMemo } from 'react';
import { ClusterView } from '../../data/EntityView';
import { isCurrent } from '../../data/scans';
import { useTranslate } from '../../translation';
import { Outdated } from '../display/layout';
import { ForgeLink } from '../display/links';
import { Status } from '../display/Status';
import { useChoices } from '../places/useChoices';
import { chainGraph, ChainNode } from './chainGraph';
import { NamedObject } from './namedObjects';
import { useObjectsHref } from './useObjectsHref';
import styles from './chain.module.css';

const BOX = { width: 176, height: 44, heightWithState: 64 };
/** A column is not scaled to less than this. The graph scrolls sideways instead. */
const NARROWEST_COLUMN = 170;

function Box({ node, cluster }: { node: ChainNode; cluster: ClusterView }) {
  const { role, kind, name, state, url, objects } = node;
  const { hrefWith } = useChoices('ownership');
  const objectsHref = useObjectsHref(cluster.name);
  const href = role === 'more' ? hrefWith({ chain: 'list' }) : objects && objectsHref(objects);
  const words = (
    <>
      <small>{kind}</small> <span>{name}</span>
    </>
  );
  return (
    <foreignObject width={BOX.width} height={state ? BOX.heightWithState : BOX.height}>
      <div className={styles.box} data-role={role} title={`${kind} ${name}`}>
        {href ? <Link href={href}>{words}</Link> : <ForgeLink url={url}>{words}</ForgeLink>}
        {state && (
          <Outdated when={state.tone === 'plain' && !isCurrent(cluster.drift)}>
            <Status {...state} />
          </Outdated>
        )}
      </div>
    </foreignObject>
  );
}

/** The chain as a graph, from the repository on the left to the objects on the right. */
export function ChainDrawing(props: {
  cluster: ClusterView;
  owners: OwnerSummary[];
  objects: NamedObject[];
}) {
  const { cluster, owners, objects } = props;
  const t = useTranslate();
  const graph = useMemo(
    () => chainGraph(t, cluster, owners, objects),
    [t, cluster, owners, objects],
  );
  const columns = Math.max(0, ...owners.map(({ parents }) => parents.length)) + 3;
  return (
    <div
      role="group"
      aria-label={t('ownership.graph.drawing')}
      // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so the keyboard must reach it.
      tabIndex={0}
      className={styles.drawing}
    >
      <div style={{ minWidth: columns * NARROWEST_COLUMN }}>
        <DependencyGraph
          // It keeps the size of the first graph that it lays out.
          key={graph.nodes.map(({ id }) => id).join()}
          {...graph}
          direction={DependencyGraphTypes.Direction.LEFT_RIGHT}
          labelPosition={DependencyGraphTypes.LabelPosition.RIGHT}
          labelOffset={4}
          nodeMargin={10}
          rankMargin={40}
          paddingX={2}
          paddingY={4}
          zoom="disabled"
          allowFullscreen={false}
          showArrowHeads
          renderNode={({ node }) => <Box node={node} cluster={cluster} />}
          renderLabel={({ edge }) => (
            <text className={styles.label} textAnchor="middle" dominantBaseline="middle">
              {edge.label}
            </text>
          )}
        />
      </div>
    </div>
  );
}
