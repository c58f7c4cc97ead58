import { useApi } from '@backstage/frontend-plugin-api';
import { useCallback } from 'react';
import { plumblineApiRef } from '../api';
import { EntityView } from './EntityView';
import { listAll } from './listAll';
import { Depth } from './loadClusters';
import { loadEntityView } from './loadEntityView';
import { usePolled } from './usePolled';

/** With both a view and an error, the view is the last one that did load. */
export type EntityViewState = { view?: EntityView; error?: unknown; reload: () => void };

/** Keeps an entity's view fresh. */
export function useEntityView(entity: string, depth: Depth = 'full'): EntityViewState {
  const api = useApi(plumblineApiRef);
  const look = useCallback(async () => {
    const clusters = await listAll(paging => api.listClusters({ entity, ...paging }));
    return {
      clusters,
      load: (last?: EntityView) => loadEntityView(api, entity, clusters, depth, last),
    };
  }, [api, entity, depth]);
  const { value, ...state } = usePolled(look);
  return { view: value, ...state };
}
