import { Result, resultOf } from '@plumbline/model';
import { Answer } from '../output/Answer';
import { Progress } from '../output/Progress';
import { unusedArtifacts } from './fleetChecks';
import { withEntryHints, withRevisionHint } from './mistyped';
import { RepositoryOptions, Session } from './Session';

/** The flags of some commands that may be mistyped. */
type Names = { rev?: string; base?: string; head?: string; fleet?: string };

const STOPS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a command on a repository. What a flag names may turn out not to be there, and the answer then says so. */
export function inSession<Data extends Result>(
  options: RepositoryOptions & Names,
  progress: Progress,
  command: (session: Session) => Promise<Answer<Data>>,
): Promise<Answer<Data>> {
  return progress.during('Reading the repository', async () => {
    const session = await Session.open(options, progress);
    const stop = (signal: NodeJS.Signals) => {
      session.close();
      process.kill(process.pid, signal);
    };
    STOPS.forEach(signal => process.once(signal, stop));
    try {
      const answer = await command(session);
      const unused = unusedArtifacts(options.artifact ?? [], session.renderer.renders);
      const problems = await withEntryHints(answer.result.problems, session, options);
      return unused.length > 0
        ? { result: { ...answer.result, ...resultOf([...unused, ...problems]) }, text: () => '' }
        : { ...answer, result: { ...answer.result, problems } };
    } catch (error) {
      const { rev, base, head } = options;
      throw await withRevisionHint(error, session.repository, [rev, base, head]);
    } finally {
      session.close();
      STOPS.forEach(signal => process.off(signal, stop));
    }
  });
}
