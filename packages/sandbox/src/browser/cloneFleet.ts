import { TestRepository } from '../git/TestRepository';
import { GiteaUser } from '../gitea/GiteaUser';
import { LaunchedDemo } from './launchDemo';

/** The demo's fleet on Gitea, and a clone of its main branch as that is now. */
export async function cloneFleet({ gitea: { url, username, password } }: LaunchedDemo) {
  const remote = (await GiteaUser.signIn(url, username, password)).repository('fleet');
  const clone = new TestRepository();
  clone.git('pull', remote.url, 'main');
  return { remote, clone };
}
