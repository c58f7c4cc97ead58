import { condition } from '../../flux/live/LiveFluxObject';
import { LiveRelease, ReleaseSnapshot } from './LiveRelease';

const WRITING = /^Running '(?:install|upgrade|rollback|uninstall)' action/;

/** The last version that helm made of a release, unless it has been uninstalled. A rollback is a version of its own. */
export function latestOf({ status }: LiveRelease): ReleaseSnapshot | undefined {
  const [latest] = (status?.history ?? []).toSorted((a, b) => b.version - a.version);
  return latest?.status === 'uninstalled' ? undefined : latest;
}

/** Whether helm applied all of that version, and is not at work on another. */
export function isWhole(owner: LiveRelease): boolean {
  const { reason, message = '' } = condition(owner, 'Reconciling') ?? {};
  const isAtWork = reason === 'Progressing' && WRITING.test(message);
  return latestOf(owner)?.status === 'deployed' && !isAtWork;
}
