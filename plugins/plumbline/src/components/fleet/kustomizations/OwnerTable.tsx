import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import { ownerKey, Problem } from '@plumbline/model';
import { useMemo } from 'react';
import { isRendered } from '../../../data/coverage';
import { follows } from '../../../data/repositories';
import { isCurrent } from '../../../data/scans';
import { useTranslate } from '../../../translation';
import { troubledFirst } from '../../../wording/chain';
import { pendingCell } from '../../../wording/fleet/clusterCells';
import { describeLag, ownerDriftCell, renderCell } from '../../../wording/fleet/ownerCells';
import { annotationFor } from '../../../wording/matches';
import { fullName, isKustomization, qualifiedName } from '../../../wording/names';
import { fluxState } from '../../../wording/owners';
import { describeProblem } from '../../../wording/problems';
import { Copyable } from '../../display/Copyable';
import { Inline, Outdated } from '../../display/layout';
import { ForgeLink } from '../../display/links';
import { Status } from '../../display/Status';
import { useGradually } from '../../display/useGradually';
import { DataColumn, DataTable } from '../DataTable';
import { EntityTabLink } from '../EntityTabLink';
import { FleetLink } from '../FleetLink';
import { Footnote } from '../Footnote';
import { Fleet } from '../useFleet';
import { OwnerRow } from './loadOwnerRows';

type Props = { owner: OwnerRow; cluster?: ClusterSummary; problems: Problem[] };

function Render({ owner, cluster }: Props) {
  const t = useTranslate();
  const cause = owner.problems.find(it => it.severity === 'error' || owner.status === 'external');
  return (
    <>
      <Outdated when={!cluster || !isCurrent(cluster.git)}>
        <Status {...renderCell(t, owner)} prominent />
      </Outdated>
      {cause && <Footnote>{describeProblem(cause)}</Footnote>}
      {!cause && owner.status === 'partial' && (
        <Footnote>{t('fleet.kustomizations.partial')}</Footnote>
      )}
    </>
  );
}

function Flux({ owner, cluster }: Props) {
  const t = useTranslate();
  const state = fluxState(t, owner);
  if (!state) {
    return <Status tone="unknown" text={t('fleet.cells.unknown')} />;
  }
  return (
    <>
      <Outdated when={!cluster || !isCurrent(cluster.drift)}>
        <Status {...state} prominent />
      </Outdated>
      <Footnote>{describeLag(t, owner)}</Footnote>
      {owner.live?.state === 'failing' && isRendered(owner) && (
        <Footnote>{owner.live.message}</Footnote>
      )}
    </>
  );
}

function Pending({ owner, cluster }: Props) {
  const t = useTranslate();
  const { uncompared } = owner;
  const sure =
    cluster !== undefined &&
    isCurrent(cluster.git) &&
    isRendered(owner) &&
    uncompared !== 'any' &&
    !uncompared.some(
      repository =>
        follows(cluster, repository) ||
        owner.files.some(file => file.repository === repository) ||
        owner.source?.repository === repository,
    );
  const said = pendingCell(t, owner.counts.pullRequests, { forge: cluster?.pullRequests, sure });
  return <Status {...said} prominent={owner.counts.pullRequests > 0} />;
}

function Drift({ owner, cluster, problems }: Props) {
  const t = useTranslate();
  const status = <Status {...ownerDriftCell(t, owner, cluster, problems)} />;
  const query = { cluster: owner.ref.cluster, owner: fullName(owner.ref) };
  return owner.counts.openFindings > 0 ? (
    <FleetLink page="drift" query={query}>
      {status}
    </FleetLink>
  ) : (
    status
  );
}

function Deploys({ owner }: Props) {
  const t = useTranslate();
  const [shown, more] = useGradually(owner.entities, 5);
  return (
    <Inline>
      {shown.length === 0 && (
        <Status
          tone="plain"
          text={t(`fleet.kustomizations.${owner.isMereParent ? 'parent' : 'noEntity'}`)}
        />
      )}
      {shown.map(entity => (
        <EntityTabLink key={entity} entity={entity} place={{ cluster: owner.ref.cluster }} />
      ))}
      {more}
    </Inline>
  );
}

function Claim({ owner }: Props) {
  const t = useTranslate();
  const annotation = annotationFor(owner.ref);
  return <Copyable text={annotation} label={t('common.match.copy', { annotation })} />;
}

/** Owners, the troubled first. Those that are `unclaimed` get the annotation that claims them. */
export function OwnerTable(props: {
  label: string;
  owners: OwnerRow[];
  fleet: Fleet;
  unclaimed?: boolean;
}) {
  const { label, owners, fleet, unclaimed } = props;
  const t = useTranslate();
  const sorted = useMemo(() => troubledFirst(t, owners), [t, owners]);
  const clusterOf = ({ ref }: OwnerRow) => fleet.clusters.items.find(it => it.name === ref.cluster);
  const column = (
    name: 'render' | 'flux' | 'pullRequests' | 'drift' | 'deploys' | 'claim',
    width: number,
    Content: (props: Props) => JSX.Element,
  ): DataColumn<OwnerRow> => ({
    label: t(`fleet.kustomizations.${name}`),
    width,
    cell: owner => (
      <Content owner={owner} cluster={clusterOf(owner)} problems={fleet.clusters.problems} />
    ),
  });
  return (
    <DataTable
      label={label}
      items={sorted}
      keyOf={({ ref }) => ownerKey(ref)}
      columns={[
        {
          label: t('fleet.kustomizations.name'),
          width: 19,
          cell: ({ ref, origin, chart }) => (
            <>
              <ForgeLink url={origin?.url} title={origin?.file}>
                <strong>{qualifiedName(ref)}</strong>
              </ForgeLink>
              {!isKustomization(ref) && <Footnote>{ref.kind}</Footnote>}
              {chart && (
                <Footnote>
                  {t('common.chart.name', { name: chart.name, version: chart.version })}
                </Footnote>
              )}
            </>
          ),
        },
        { label: t('fleet.clusters.cluster'), width: 10, cell: ({ ref }) => ref.cluster },
        column('render', unclaimed ? 17 : 20, Render),
        ...(unclaimed ? [] : [column('flux', 13, Flux)]),
        column('pullRequests', 13, Pending),
        column('drift', 13, Drift),
        unclaimed ? column('claim', 28, Claim) : column('deploys', 12, Deploys),
      ]}
    />
  );
}
