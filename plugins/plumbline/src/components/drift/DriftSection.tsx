import { Flex, Text } from '@backstage/ui';
import { useEffect, useRef, useState } from 'react';
import { isUnchecked } from '../../data/coverage';
import { ClusterView } from '../../data/EntityView';
import { isCurrent } from '../../data/scans';
import { useTranslate } from '../../translation';
import { judgeDrift, nameState } from '../../wording/drift';
import { History } from '../baseline/History';
import { RevokeTemplateLink } from '../baseline/RevokeTemplateLink';
import { TemplateLink } from '../baseline/TemplateLink';
import { GuardedButton } from '../display/GuardedButton';
import { Outdated } from '../display/layout';
import { Notes, Status } from '../display/Status';
import { Toggles } from '../display/Toggles';
import { Section } from '../places/Section';
import { useChoices } from '../places/useChoices';
import { FindingList } from './FindingList';
import { tickOf } from './ticks';
import { useAccepting } from './useAccepting';

const VIEWS = ['open', 'accepted', 'held', 'history'] as const;
const OUTCOME_SHOWN_MS = 10_000;

/** What differs between Git and one cluster, to accept or to revoke. */
export function DriftSection(props: { entity: string; cluster: ClusterView; reload: () => void }) {
  const { entity, cluster, reload } = props;
  const t = useTranslate();
  const { chosen, choose } = useChoices('drift');
  const [outcome, setOutcome] = useState('');
  // They outlast the outcome, as they take longer to read.
  const [warnings, setWarnings] = useState<string[]>([]);
  const status = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (!outcome) {
      return undefined;
    }
    // The button that opened the dialog is now disabled or gone, and cannot take the focus back.
    status.current?.focus();
    const timer = setTimeout(() => setOutcome(''), OUTCOME_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  const { headline, notes } = judgeDrift(t, cluster);
  const inState = (state: string) => cluster.findings.items.filter(item => item.state === state);
  const unchecked = isUnchecked(cluster);
  const view = VIEWS.find(name => name === chosen('drift')) ?? 'open';
  const findings = inState(view);

  function tell(words: string, caveats: string[] = []) {
    setOutcome(words);
    setWarnings(caveats);
  }
  function onRevoked() {
    tell(t('drift.revoke.done'));
    reload();
  }
  const { ticks, button, dialog } = useAccepting(inState('open'), {
    entity,
    reload,
    onAccepted: tell,
  });

  return (
    <Section
      id="drift"
      title={t('drift.title', { cluster: cluster.name })}
      aside={<Status pill {...headline} />}
    >
      <Notes statements={notes} />
      <Flex align="center" gap="3" style={{ flexWrap: 'wrap' }}>
        <Toggles
          label={t('drift.views')}
          options={VIEWS.map(id => ({
            id,
            label:
              id === 'history'
                ? t('drift.history.title')
                : nameState(t, id, inState(id).length, unchecked),
          }))}
          value={view}
          onChange={drift => choose({ cluster: cluster.name, drift })}
        />
        <Text as="p" ref={status} tabIndex={-1} role="status" color="secondary">
          {outcome}
        </Text>
        <Flex justify="end" align="center" gap="2" grow style={{ flexWrap: 'wrap' }}>
          {view === 'open' && findings.length > 0 && (
            <>
              <TemplateLink
                name="accept-drift"
                formData={{ entity, findings: ticks.ticked.map(tickOf) }}
                refusal={button.refusal}
              >
                {t('drift.accept.withTemplate')}
              </TemplateLink>
              <GuardedButton {...button}>{t('drift.accept.action')}</GuardedButton>
            </>
          )}
          {view === 'accepted' && findings.length > 0 && (
            <RevokeTemplateLink entity={entity} mayRevokeAny={findings.some(it => it.mayAccept)} />
          )}
        </Flex>
      </Flex>
      {warnings.length > 0 && (
        <div role="alert">
          <Notes statements={warnings.map(text => ({ tone: 'warning', text }))} />
        </div>
      )}
      {view === 'history' && <History entity={entity} cluster={cluster} onRevoked={onRevoked} />}
      {view !== 'history' && findings.length > 0 && (
        <Outdated when={!isCurrent(cluster.drift)}>
          <FindingList
            key={view}
            label={t(`drift.${view}.list`)}
            findings={findings}
            cluster={cluster}
            ticks={ticks}
            onRevoked={onRevoked}
          />
        </Outdated>
      )}
      {view !== 'history' && findings.length === 0 && (
        <Text color="secondary">
          {headline.tone === 'unknown'
            ? t(unchecked ? 'drift.nothingChecked' : 'drift.noneKnown')
            : t(`drift.${view}.none`)}
        </Text>
      )}
      {dialog}
    </Section>
  );
}
