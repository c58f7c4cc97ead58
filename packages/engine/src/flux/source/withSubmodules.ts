import { posix } from 'node:path';
import { ProblemError } from '../../ProblemError';
import { Artifact } from './Artifact';
import { AssembledArtifact } from './AssembledArtifact';
import { Checkout } from './Checkout';
import { Repositories } from './Repositories';

const MAX_SUBMODULES = 100;

/** A checkout with its submodules, and theirs, each at the commit that its parent names. */
export async function withSubmodules(top: Checkout, repositories: Repositories): Promise<Artifact> {
  if (top.snapshot.submodules.size === 0) {
    return top;
  }
  const whole = new AssembledArtifact(top.provenanceOf(''));
  const checkouts = [{ checkout: top, folder: '' }];
  for (const { checkout, folder } of checkouts) {
    whole.copy(checkout, '', folder);
    for (const { path, url, commit } of await submodulesOf(checkout)) {
      if (checkouts.length > MAX_SUBMODULES) {
        const message = `A repository may have ${MAX_SUBMODULES} submodules.`;
        throw new ProblemError('limit-exceeded', message);
      }
      const snapshot = await repositories.atCommit(await repositories.open(url), commit);
      checkouts.push({ checkout: new Checkout(snapshot), folder: posix.join(folder, path) });
    }
  }
  return whole;
}

async function submodulesOf(checkout: Checkout) {
  const { files, submodules, repository } = checkout.snapshot;
  const blob = files.get('.gitmodules');
  const settings = blob ? await repository.settingsIn(blob.id) : new Map<string, string>();
  return [...settings].flatMap(([key, path]) => {
    const url = /^submodule\..*\.path$/.test(key) && settings.get(key.replace(/path$/, 'url'));
    const commit = submodules.get(path);
    return url && commit && checkout.covers(path)
      ? { path, commit, url: absolute(url, repository.url) }
      : [];
  });
}

/** A relative URL starts from that of the repository above, as if that were a folder. */
function absolute(url: string, parent: string): string {
  const [, host, path] = /^([a-z+]+:\/\/[^/]*|[^/]*:|)(.*)$/is.exec(parent)!;
  return /^\.\.?\//.test(url) ? host + posix.join(path, url) : url;
}
