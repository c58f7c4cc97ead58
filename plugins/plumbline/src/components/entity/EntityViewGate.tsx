import { Alert, Flex } from '@backstage/ui';
import { ReactNode } from 'react';
import { EntityView } from '../../data/EntityView';
import { EntityViewState } from '../../data/useEntityView';
import { useTranslate } from '../../translation';
import { untold } from '../../wording/problems';
import { Failure } from '../display/Failure';
import { Refusal } from '../display/GuardedButton';
import { Outdated } from '../display/layout';
import { Loading } from '../display/Loading';
import { NotConfigured } from '../display/NotConfigured';
import { Notes } from '../display/Status';
import styles from '../display/display.module.css';

function NoClusters({ view: { clusters } }: { view: EntityView }) {
  const t = useTranslate();
  if (clusters.problems.some(({ code }) => code !== 'not-configured')) {
    return <Notes statements={untold(clusters.problems, [])} />;
  }
  // With nothing amiss, there are clusters, and the conditions on the user's permission hide them all.
  return clusters.problems.length > 0 ? (
    <NotConfigured />
  ) : (
    <Alert status="info" icon title={t('common.denied')} />
  );
}

/** Shows the loading, failed and unconfigured states, and leaves the rest to its child. */
export function EntityViewGate(props: {
  state: EntityViewState;
  children: (view: EntityView) => ReactNode;
}) {
  const { view, error, reload } = props.state;
  const t = useTranslate();
  const failed = error !== undefined;
  const title = t(view ? 'common.cannotRefresh' : 'common.cannotLoad');
  return (
    <Flex direction="column" gap="3" className={styles.page}>
      {failed && <Failure title={title} error={error} retry={reload} />}
      {!failed && !view && <Loading />}
      {view?.clusters.items.some(cluster => cluster.restricted) && (
        <Refusal>{t('common.restricted')}</Refusal>
      )}
      {view && (
        <Outdated when={failed}>
          {view.clusters.items.length > 0 ? props.children(view) : <NoClusters view={view} />}
        </Outdated>
      )}
    </Flex>
  );
}
