import { Alert, Button, Flex, Text } from '@backstage/ui';
import { ReactNode } from 'react';
import { statusOf } from '../../data/errors';
import { useTranslate } from '../../translation';
import { causeOf } from '../../wording/errors';
import { causesOf } from '../../wording/fleet/causes';
import { someOf } from '../../wording/statement';
import { Failure } from '../display/Failure';
import { Refusal } from '../display/GuardedButton';
import { Outdated } from '../display/layout';
import { Loading } from '../display/Loading';
import { NotConfigured } from '../display/NotConfigured';
import { Causes } from './Causes';
import { Panel } from './Panel';
import { MINE, useFilters } from './useFilters';
import { Fleet, FleetState } from './useFleet';

function UnknownFilter({ error }: { error: unknown }) {
  const t = useTranslate();
  const [{ entity, cluster }, update] = useFilters();
  const isMe = entity === MINE && !cluster;
  return (
    <Alert
      status="info"
      icon
      title={t(isMe ? 'fleet.states.noSuchUser' : 'fleet.states.noSuchFilter')}
      description={causeOf(error)}
      customActions={
        <Button variant="secondary" onPress={() => update({ entity: '', cluster: '' })}>
          {t('fleet.filters.clear')}
        </Button>
      }
    />
  );
}

function NoClusters({ fleet: { clusters } }: { fleet: Fleet }) {
  const t = useTranslate();
  const others = clusters.problems.filter(({ code }) => code !== 'not-configured');
  const isUnconfigured = others.length < clusters.problems.length;
  return (
    <Panel title={t('fleet.pages.clusters')}>
      {isUnconfigured ? <NotConfigured /> : <Text>{t('fleet.states.noClusters')}</Text>}
      <Causes causes={causesOf(t, others)} />
    </Panel>
  );
}

/** Shows the loading, failed, denied and unconfigured states, and leaves the rest to its child. */
export function FleetGate(props: { state: FleetState; children: (fleet: Fleet) => ReactNode }) {
  const { fleet, error, reload } = props.state;
  const t = useTranslate();
  const [{ entity, cluster }] = useFilters();
  const failed = error !== undefined;
  if (statusOf(error) === 404 && (entity || cluster)) {
    return <UnknownFilter error={error} />;
  }
  const title = t(fleet ? 'common.cannotRefresh' : 'common.cannotLoad');
  const restricted = fleet?.clusters.items.filter(it => it.restricted).map(it => it.name) ?? [];
  return (
    <>
      {failed && <Failure title={title} error={error} retry={reload} />}
      {!failed && !fleet && <Loading />}
      {restricted.length > 0 && (
        <Refusal>{t('fleet.states.restricted', { clusters: someOf(t, restricted) })}</Refusal>
      )}
      {fleet && (
        <Outdated when={failed}>
          <Flex direction="column" gap="4">
            {fleet.clusters.items.length > 0 ? props.children(fleet) : <NoClusters fleet={fleet} />}
          </Flex>
        </Outdated>
      )}
    </>
  );
}
