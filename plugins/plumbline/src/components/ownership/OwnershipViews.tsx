import { Select } from '@backstage/ui';
import { describeRef } from '@plumbline/model';
import { useMemo } from 'react';
import { ClusterView, EntityView, isRollUp } from '../../data/EntityView';
import { Translate, useTranslate } from '../../translation';
import { fullName } from '../../wording/names';
import { Status } from '../display/Status';
import { Toggles } from '../display/Toggles';
import { Choices, useChoices } from '../places/useChoices';
import { ChainDrawing } from './ChainDrawing';
import { ChainList } from './ChainList';
import { Files, filesOf } from './Files';
import { KeyValues } from './KeyValues';
import { namedObjects } from './namedObjects';
import { Objects } from './Objects';
import { Parts } from './Parts';
import styles from '../places/places.module.css';

const ALL = '*';
/** In a window narrower than this, in pixels, the chain opens as a list. */
const ROOM_FOR_GRAPH = 768;

function countFiles(t: Translate, files: { readers: number }[]): string {
  const shared = files.filter(file => file.readers > 1).length;
  return shared > 0
    ? t('ownership.files.titleWithShared', { count: files.length, shared: String(shared) })
    : t('ownership.files.title', { count: files.length });
}

/** What the cluster has of the entity or, where the URL names an owner, that owner's share of it. */
function useShare(cluster: ClusterView, asked?: string) {
  return useMemo(() => {
    const only = cluster.owners.find(({ ref }) => fullName(ref) === asked);
    const owners = only ? [only] : cluster.owners;
    const objects = namedObjects(cluster.objects).filter(
      ({ owner }) => !only || fullName(owner) === asked,
    );
    return { only: only && asked, owners, objects, files: filesOf(owners) };
  }, [cluster, asked]);
}

/** The ways to look at what is deployed: key values or parts, the chain, the objects and the files. */
export function OwnershipViews({ view, cluster }: { view: EntityView; cluster: ClusterView }) {
  const t = useTranslate();
  const { chosen, choose } = useChoices('ownership');
  const owner = chosen('owner');
  const { only, owners, objects, files } = useShare(cluster, owner);
  const rollsUp = isRollUp(cluster);
  const views = [
    rollsUp
      ? { id: 'parts', label: t('ownership.views.parts') }
      : { id: 'values', label: t('ownership.keyValues.label') },
    { id: 'chain', label: t('ownership.graph.title') },
    { id: 'objects', label: t('ownership.objects.title', { count: objects.length }) },
    { id: 'files', label: countFiles(t, files) },
  ];
  // A roll-up's objects are on the tabs of its parts.
  const options = views.filter(({ id }) => !rollsUp || id !== 'objects');
  const asked = chosen('view') ?? (chosen('object') && 'objects');
  const { id: shown } = options.find(({ id }) => id === asked) ?? options[0];
  const fitting = window.innerWidth < ROOM_FOR_GRAPH ? 'list' : 'graph';
  const form = (chosen('chain') ?? fitting) === 'list' ? 'list' : 'graph';
  const Chain = form === 'list' ? ChainList : ChainDrawing;
  const show = (choices: Choices) =>
    choose({
      cluster: cluster.name,
      view: shown,
      search: undefined,
      object: undefined,
      field: undefined,
      ...choices,
    });
  return (
    <>
      <div className={styles.controls}>
        <Toggles
          label={t('ownership.views.label')}
          options={options}
          value={shown}
          onChange={id => show({ view: id })}
        />
        {shown === 'chain' && (
          <Toggles
            label={t('ownership.graph.form')}
            options={[
              { id: 'graph', label: t('ownership.graph.drawn') },
              { id: 'list', label: t('ownership.graph.listed') },
            ]}
            value={form}
            onChange={chain => show({ chain })}
          />
        )}
        {shown !== 'parts' && cluster.owners.length > 1 && (
          <Select
            aria-label={t('ownership.views.owner')}
            className={styles.picker}
            value={only ?? ALL}
            onChange={name => show({ owner: name === ALL ? undefined : String(name) })}
            options={[
              { id: ALL, label: t('ownership.views.all') },
              ...cluster.owners.map(({ ref }) => ({ id: fullName(ref), label: describeRef(ref) })),
            ]}
          />
        )}
      </div>
      {owner && !only && (
        <Status
          tone="warning"
          text={t('ownership.views.gone', { name: owner, cluster: cluster.name })}
        />
      )}
      {shown === 'parts' && <Parts entity={view.entity} cluster={cluster} />}
      {shown === 'values' && (
        <KeyValues objects={objects} cluster={cluster} clusters={view.clusters.items} />
      )}
      {shown === 'chain' && <Chain cluster={cluster} owners={owners} objects={objects} />}
      {shown === 'objects' && <Objects key={only} objects={objects} cluster={cluster} />}
      {shown === 'files' && <Files key={only} files={files} cluster={cluster} />}
    </>
  );
}
