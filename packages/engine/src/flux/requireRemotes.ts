import { ExternalError } from '../ExternalError';
import { withoutCredentials } from '../git/remoteUrl';
import { ProblemError } from '../ProblemError';
import { OwnerRender } from '../render/types';
import { KustomizationBuild } from './buildKustomization';
import { BuildTree } from './source/BuildTree';

/**
 * Ends the render of an owner whose build lacks a remote. Why it does changes from one moment to the next, so a
 * remembered build says only where the remote is named.
 */
export function requireRemotes(
  { problems, readSet: { lastRemote: remote } }: KustomizationBuild,
  tree: BuildTree,
  render: OwnerRender,
): void {
  const missing = problems.find(({ code }) => code === 'remote-missing');
  const failure = remote && tree.failureOf(remote);
  if (!missing || !failure) {
    return;
  }
  if (remote.type === 'repository') {
    const sought = { repository: withoutCredentials(remote.url), branch: remote.ref, files: [] };
    render.reads = [...render.reads, sought];
  }
  const { code, message, allow } = failure.problem;
  const { repository, file, line } = missing;
  const Failure = failure instanceof ExternalError ? ExternalError : ProblemError;
  throw new Failure(code, `${missing.message} ${message}`, { repository, file, line, allow });
}
