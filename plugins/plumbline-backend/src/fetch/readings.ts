import type { Refs } from '@plumbline/engine';
import { digestOf } from '../digestOf';
import { GitHosts } from '../forges/GitHosts';
import { Answer, Ask, Question, Reading } from './Reading';

/** A digest of those refs of a repository that matter. */
type RefsDigest = (refs: Refs) => string;

/** For a render that may have read any branch or tag. */
export const digestAllRefs: RefsDigest = ({ defaultBranch, branches, tags }) =>
  digestOf(defaultBranch, [...branches], [...tags]);

const keyOf = (question: Question) => JSON.stringify(question);

/** The repository or the download that a question asks for. */
export const addressOf = (question: Question, hosts: GitHosts) =>
  'mirror' in question ? hosts.repositoryOf(question.mirror) : question.download.url;

function digestAnswer(answer: Answer, digestRefs: RefsDigest): string {
  if ('problem' in answer) {
    return digestOf(answer.problem);
  }
  return answer.refs ? digestRefs(answer.refs) : digestOf({ ...answer.given, file: undefined });
}

/** Passes questions on, and notes each with its answer. */
export function recording(source: Ask) {
  const heard = new Map<string, { question: Question; answer: Answer }>();
  return {
    async ask(question: Question): Promise<Answer> {
      const answer = await source(question);
      heard.set(keyOf(question), { question, answer });
      return answer;
    },
    readings: (digestRefs = digestAllRefs): Reading[] =>
      [...heard.values()].map(({ question, answer }) => ({
        question,
        digest: digestAnswer(answer, digestRefs),
        given: 'given' in answer ? answer.given : undefined,
      })),
  };
}

/** Asks every question again. Whether any now has another answer. */
export async function hasMoved(readings: Reading[], ask: Ask, digestRefs = digestAllRefs) {
  const moved = await Promise.all(
    readings.map(async it => digestAnswer(await ask(it.question), digestRefs) !== it.digest),
  );
  return moved.includes(true);
}

/** Whether two renders got different answers to one question. */
export function disagree(before: Reading[], after: Reading[]): boolean {
  const earlier = new Map(before.map(({ question, digest }) => [keyOf(question), digest]));
  return after.some(({ question, digest }) => (earlier.get(keyOf(question)) ?? digest) !== digest);
}

/** Gives the answers of an earlier render again. What they gave must be in this replica's cache. */
export function replaying(readings: Reading[]): Ask {
  const known = new Map(readings.map(it => [keyOf(it.question), it.given]));
  return async question => {
    const given = known.get(keyOf(question));
    return given
      ? { given }
      : { problem: { code: 'fetch-failed', message: 'The last scan did not fetch it.' } };
  };
}
