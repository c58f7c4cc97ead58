import { groupBy } from '../../../data/groupBy';
import { repositoryName } from '../../../data/repositories';
import { useTranslate } from '../../../translation';
import { causesOfClusters } from '../../../wording/fleet/causes';
import { blindFirst } from '../../../wording/fleet/clusterCells';
import { Fold } from '../../display/Fold';
import { ForgeLink, webUrl } from '../../display/links';
import { Causes } from '../Causes';
import { Panel } from '../Panel';
import { Fleet } from '../useFleet';
import { ClusterTable } from './ClusterTable';
import { Coverage } from './Coverage';
import { Verdicts } from './Verdicts';

const CAUSES_ID = 'blind';

/** Where we are blind, then where the drift is: every repository and its clusters, and why. */
export function ClustersPage({ fleet }: { fleet: Fleet }) {
  const t = useTranslate();
  const causes = causesOfClusters(t, fleet.clusters);
  const gaps = causes.filter(({ tone }) => tone !== 'plain');
  const warnings = causes.filter(({ tone }) => tone === 'plain');
  const repositories = groupBy(blindFirst(fleet.clusters.items), it =>
    repositoryName(it.repository),
  );
  return (
    <>
      <Verdicts clusters={fleet.clusters} causesId={gaps.length > 0 ? CAUSES_ID : undefined} />
      {[...repositories].map(([name, clusters]) => {
        const url = webUrl(clusters[0].repositoryUrl);
        const link = url && <ForgeLink url={url}>{t('fleet.clusters.onForge')}</ForgeLink>;
        return (
          <Panel key={name} title={name} aside={link}>
            <ClusterTable repository={name} clusters={clusters} fleet={fleet} />
          </Panel>
        );
      })}
      {causes.length > 0 && (
        <Panel
          id={CAUSES_ID}
          title={t(`fleet.problems.${gaps.length > 0 ? 'title' : 'onlyWarnings'}`)}
        >
          <Causes causes={gaps} />
          {warnings.length > 0 && (
            <Fold title={t('fleet.problems.warnings', { count: warnings.length })}>
              <Causes causes={warnings} />
            </Fold>
          )}
        </Panel>
      )}
      {!fleet.scope.entity && <Coverage fleet={fleet} />}
    </>
  );
}
