import { stringifyEntityRef } from '@backstage/catalog-model';
import { EntityInfoCard, useEntity } from '@backstage/plugin-catalog-react';
import { ButtonLink, Flex } from '@backstage/ui';
import { ClusterView, isRollUp } from '../../data/EntityView';
import { useEntityView } from '../../data/useEntityView';
import { useTabHref } from '../../navigation';
import { useTranslate } from '../../translation';
import { describeRest, mainVersion, worstFirst } from '../../wording/clusters';
import { isAboutPart } from '../../wording/problems';
import { webUrl } from '../display/links';
import { Absences } from '../entity/Absences';
import { EntityViewGate } from '../entity/EntityViewGate';
import { MatchReason } from '../entity/MatchReason';
import { ScanAge } from '../entity/ScanAge';
import { CardLink } from './CardLink';
import { ClusterRow } from './ClusterRow';
import { PullRequestRows } from './PullRequestRows';
import { WorstParts } from './WorstParts';
import display from '../display/display.module.css';
import styles from './card.module.css';

const MOST_CLUSTERS = 3;
const MOST_PULL_REQUESTS = 5;
const MOST_PULL_REQUESTS_OF_PARTS = 3;

function Footer({ clusters }: { clusters: ClusterView[] }) {
  const t = useTranslate();
  const { entity } = useEntity();
  const details = useTabHref();
  const [first] = clusters;
  const version = mainVersion(first, entity.metadata.name);
  const origin = [
    version?.label === 'image' ? version.origin : undefined,
    ...first.owners.map(({ values }) => values),
    ...[version, ...first.objects, ...first.owners].map(place => place?.origin),
  ].find(place => webUrl(place?.url));
  return (
    <Flex align="center" gap="2" grow>
      <Flex direction="column" gap="0" grow style={{ minWidth: 0 }}>
        <MatchReason clusters={clusters} brief />
      </Flex>
      {origin && !isRollUp(first) && (
        <ButtonLink variant="tertiary" href={origin.url} target="_blank" rel="noopener noreferrer">
          <span title={t('card.editTarget', { file: origin.file, cluster: first.name })}>
            {t('card.edit')}
          </span>
        </ButtonLink>
      )}
      {details && (
        <ButtonLink variant="secondary" href={details}>
          {t('card.details')}
        </ButtonLink>
      )}
    </Flex>
  );
}

/** The overview card: who deploys the entity, what is about to change, and what has drifted. */
export function GitOpsCard() {
  const t = useTranslate();
  const { entity } = useEntity();
  const state = useEntityView(stringifyEntityRef(entity), 'brief');
  const all = state.view?.clusters.items ?? [];
  const deployed = worstFirst(t, all);
  // A part whose match is in doubt has no objects, and may be the only one.
  const hasParts = deployed.some(isRollUp) || state.view?.clusters.problems.some(isAboutPart);
  const rest = deployed.slice(MOST_CLUSTERS);
  return (
    <EntityInfoCard
      title={t('common.title')}
      className={`${styles.card} ${display.page}`}
      headerActions={<ScanAge clusters={deployed.length > 0 ? deployed : all} />}
      footerActions={deployed.length > 0 && <Footer clusters={deployed} />}
    >
      <EntityViewGate state={state}>
        {view => (
          <Flex direction="column" gap="3">
            {hasParts && <WorstParts view={view} />}
            {deployed.length > 0 && (
              <ul
                className={`${styles.clusters} ${hasParts ? styles.ruled : ''}`}
                aria-label={t('card.clusters')}
              >
                {deployed.slice(0, MOST_CLUSTERS).map(cluster => (
                  <ClusterRow key={cluster.name} cluster={cluster} />
                ))}
              </ul>
            )}
            {rest.length > 0 && (
              <CardLink to={{ cluster: rest[0].name }}>{describeRest(t, rest)}</CardLink>
            )}
            <Absences view={view} />
            {(deployed.length > 0 || view.pullRequests.items.length > 0) && (
              <PullRequestRows
                view={view}
                most={hasParts ? MOST_PULL_REQUESTS_OF_PARTS : MOST_PULL_REQUESTS}
              />
            )}
          </Flex>
        )}
      </EntityViewGate>
    </EntityInfoCard>
  );
}
