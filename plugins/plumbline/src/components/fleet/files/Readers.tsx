import { useApi } from '@backstage/frontend-plugin-api';
import { Text } from '@backstage/ui';
import { FileSummary } from '@plumbline/backstage-plugin-common';
import { ownerKey } from '@plumbline/model';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { useTranslate } from '../../../translation';
import { isKustomization } from '../../../wording/names';
import { ForgeLink } from '../../display/links';
import { Listed } from '../../display/Listed';
import { Code } from '../../display/values';
import { Gaps } from '../Gaps';
import { loadOwnerRows } from '../kustomizations/loadOwnerRows';
import { OwnerTable } from '../kustomizations/OwnerTable';
import { Fleet } from '../useFleet';

/** The owners whose render read a file, in one `repository` or in any. */
export function Readers(props: { file: string; repository?: string; fleet: Fleet }) {
  const { repository, fleet } = props;
  const path = props.file.replace(/^\.?\//, '');
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => loadOwnerRows(api, { ...fleet.scope, file: path }),
    [api, fleet, path],
  );
  const isWanted = (file: FileSummary) =>
    file.path === path && (!repository || file.repository === repository);
  const { scope, clusters } = fleet;
  const isNarrowed = scope.entity || scope.cluster || clusters.items.some(it => it.restricted);
  return (
    <Listed failure={t('fleet.files.cannotLoadReaders')} load={load}>
      {listing => {
        const owners = listing.items.filter(({ files }) => files.some(isWanted));
        const kustomizations = new Set(
          owners.map(({ parents, ref }) =>
            ownerKey([...parents, ref].findLast(isKustomization) ?? ref),
          ),
        );
        const file = (
          <ForgeLink url={owners[0]?.files.find(isWanted)?.url}>
            <Code>{path}</Code>
          </ForgeLink>
        );
        const none = isNarrowed ? 'readByNoneInView' : 'readByNone';
        return (
          <>
            <Text as="p">
              {owners.length > 0
                ? t(`fleet.files.${isNarrowed ? 'readByInView' : 'readBy'}`, {
                    file,
                    count: kustomizations.size,
                  })
                : t(`fleet.files.${listing.complete ? none : 'readByUnknown'}`, { file })}
            </Text>
            <Gaps of={listing} />
            {owners.length > 0 && (
              <OwnerTable label={t('fleet.files.readerList')} owners={owners} fleet={fleet} />
            )}
          </>
        );
      }}
    </Listed>
  );
}
