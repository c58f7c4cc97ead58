// `./dev bench`. docs/performance.md has the method.
import { availableParallelism, cpus } from 'node:os';
import { Gitea } from '../gitea/Gitea';
import { startGitea } from '../gitea/startGitea';
import { drift, renderAndDiff } from './commandLine';
import { Figure } from './figures';
import { growth } from './growth';
import { scanning } from './scans';

async function* withGitea(part: (gitea: Gitea) => AsyncGenerator<Figure>) {
  const gitea = await startGitea();
  yield* part(gitea);
  await gitea.stop();
}

const PARTS = new Map([
  ['render', renderAndDiff],
  ['drift', drift],
  ['scans', () => withGitea(scanning)],
  ['growth', () => withGitea(growth)],
]);

const print = (line: string) => process.stdout.write(`${line}\n`);

async function main(names: string[]): Promise<number> {
  const unknown = names.find(name => !PARTS.has(name));
  if (unknown) {
    throw new Error(
      `There is no part "${unknown}". The parts are ${[...PARTS.keys()].join(', ')}.`,
    );
  }
  print(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n`);
  print('| Work | Result | Goal |\n| --- | --- | --- |');
  let missed = 0;
  for (const name of names) {
    for await (const { work, result, goal = '', isMet = true } of PARTS.get(name)!()) {
      print(`| ${work} | ${result} | ${goal}${isMet ? '' : ': **missed**'} |`);
      missed += Number(!isMet);
    }
  }
  return missed > 0 ? 1 : 0;
}

// The sandbox's servers do not keep a process alive.
setInterval(() => {}, 60_000);
const wanted = process.argv.slice(2);
main(wanted.length > 0 ? wanted : [...PARTS.keys()]).then(process.exit, error => {
  process.stderr.write(`${error.message}\n`);
  process.exit(2);
});
