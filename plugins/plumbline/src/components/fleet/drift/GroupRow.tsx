import { Flex, Text } from '@backstage/ui';
import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { isCurrent } from '../../../data/scans';
import { useTranslate } from '../../../translation';
import { describeGroup, FindingGroup, nameGroup } from '../../../wording/fleet/findingGroups';
import { ruleFor } from '../../../wording/fleet/ruleFor';
import { nameOwner } from '../../../wording/names';
import { Copyable } from '../../display/Copyable';
import { Fold } from '../../display/Fold';
import { Refusal } from '../../display/GuardedButton';
import { Inline, Outdated } from '../../display/layout';
import { Rows } from '../../display/Rows';
import { Tickable } from '../../display/Tickable';
import { FieldPath } from '../../display/values';
import { FindingDetails } from '../../drift/FindingDetails';
import { FindingControls, FindingRow } from '../../drift/FindingRow';
import { LastSeen } from '../../drift/LastSeen';
import { Remedies } from '../../drift/Remedies';
import { isTickable } from '../../drift/ticks';
import { FleetLink } from '../FleetLink';
import { Fleet } from '../useFleet';
import styles from '../fleet.module.css';

type Shared = FindingControls & { fleet: Fleet };

function FleetFinding({ finding, fleet, ...controls }: Shared & { finding: FindingSummary }) {
  const t = useTranslate();
  const { state, owner, mayAccept } = finding;
  const name = nameOwner(owner);
  const scan = fleet.clusters.items.find(it => it.name === owner.cluster)?.drift;
  const link = (
    <FleetLink page="kustomizations" query={{ cluster: owner.cluster, search: name }}>
      {name}
    </FleetLink>
  );
  return (
    <Outdated when={!scan || !isCurrent(scan)}>
      <FindingRow finding={finding} {...controls}>
        <FindingDetails finding={finding} showCluster>
          <LastSeen finding={finding} scan={scan} />
          <Text color="secondary">{t('fleet.drift.deployedBy', { owner: link })}</Text>
          {state === 'open' && !mayAccept && <Refusal>{t('fleet.drift.mayNotAccept')}</Refusal>}
          <Remedies finding={finding} />
        </FindingDetails>
      </FindingRow>
    </Outdated>
  );
}

function Rule({ group, all }: { group: FindingGroup; all: FindingSummary[] }) {
  const t = useTranslate();
  const rule = ruleFor(group, all, t('fleet.drift.ruleReason'));
  return (
    <Flex direction="column" gap="2">
      <Text color="secondary">{t(rule ? 'fleet.drift.ruleHint' : 'fleet.drift.noRule')}</Text>
      {rule && (
        <Copyable text={rule} label={t('fleet.drift.copyRule', { group: nameGroup(t, group) })} />
      )}
    </Flex>
  );
}

/** Equal findings under one heading, or a lone one as it is. Open ones come with the rule that would hold them back. */
export function GroupRow(props: Shared & { group: FindingGroup; all: FindingSummary[] }) {
  const { group, all, ...shared } = props;
  const { findings, path } = group;
  const { ticks } = shared;
  const t = useTranslate();
  const name = nameGroup(t, group);
  const tickable = findings.filter(isTickable);
  const tickedCount = tickable.filter(ticks.has).length;
  const equals = (
    <Flex direction="column" gap="1" grow style={{ minWidth: 0 }}>
      <Inline>
        <strong>{t('fleet.drift.equal', { count: findings.length })}</strong>
        {path && <FieldPath path={path} />}
      </Inline>
      <Text color="secondary">{describeGroup(t, group)}</Text>
      <Fold
        title={t('fleet.drift.each')}
        preview={tickedCount > 0 && t('fleet.drift.ticked', { count: tickedCount })}
      >
        <Rows label={name} items={findings} step={25} keyOf={({ id }) => id}>
          {finding => <FleetFinding finding={finding} {...shared} />}
        </Rows>
      </Fold>
    </Flex>
  );
  if (findings[0].state !== 'open') {
    return findings.length > 1 ? equals : <FleetFinding finding={findings[0]} {...shared} />;
  }
  return (
    <Flex direction="column" gap="1">
      {findings.length > 1 ? (
        <Tickable
          label={t('fleet.drift.tickGroup', { group: name })}
          ticked={tickedCount > 0 && (tickedCount === tickable.length || ticks.isFull)}
          disabled={tickable.length === 0 || (ticks.isFull && tickedCount === 0)}
          onChange={on => ticks.set(findings, on)}
        >
          {equals}
        </Tickable>
      ) : (
        <FleetFinding finding={findings[0]} {...shared} />
      )}
      <div className={styles.underTick}>
        <Fold title={t('fleet.drift.rule')}>
          <Rule group={group} all={all} />
        </Fold>
      </div>
    </Flex>
  );
}
