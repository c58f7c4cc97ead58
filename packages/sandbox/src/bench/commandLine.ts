import { strict as assert } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { startControlPlane } from '../cluster/startControlPlane';
import { projectPath } from '../projectPath';
import { againstFlux, Figure, median, repeat, timeOf } from './figures';
import { ENTRY, Fleet } from './Fleet';
import { runFlux, timeFluxBuild } from './flux';

const ROUNDS = 3;

type Answer = {
  complete: boolean;
  owners: { objects: object[] }[];
  changes: object[];
  findings: object[];
};

/** Times a whole process. A wrong answer ends the benchmark. */
function timeCommand({ repository }: Fleet, args: string[], isRight: (answer: Answer) => boolean) {
  const start = performance.now();
  const { stdout } = spawnSync(
    projectPath('dev'),
    ['cli', ...args, `--entry=${ENTRY}`, '--output=json'],
    { cwd: repository.path, maxBuffer: Infinity },
  );
  const elapsed = performance.now() - start;
  const answer: Answer = JSON.parse(stdout.toString());
  assert(answer.complete && isRight(answer), `plumbline ${args[0]} gave a wrong answer`);
  return elapsed;
}

/** `render` and `diff`, in turn with `flux build`. */
export async function* renderAndDiff(): AsyncGenerator<Figure> {
  const fleet = await Fleet.generate(200);
  fleet.checkOut();
  const [head] = await fleet.bump(1);
  const isWhole = ({ owners }: Answer) => owners.flatMap(it => it.objects).length === fleet.objects;
  const rounds = await repeat(ROUNDS, async () => ({
    render: timeCommand(fleet, ['render', '--rev=main'], isWhole),
    diff: timeCommand(
      fleet,
      ['diff', '--base=main', `--head=${head}`],
      it => it.changes.length === 1,
    ),
    flux: await timeFluxBuild(fleet),
  }));
  const [render, diff, flux] = (['render', 'diff', 'flux'] as const).map(key =>
    median(rounds.map(round => round[key])),
  );
  yield againstFlux('Render 8,200 objects', { ours: render, flux }, 8);
  yield againstFlux(
    'Diff of one file among them, against two builds',
    { ours: diff, flux: 2 * flux },
    15,
  );
  await fleet.repository.remove();
}

/** `drift`, in turn with `flux diff`, which is given no limit on its rate of requests. */
export async function* drift(): AsyncGenerator<Figure> {
  const [fleet, cluster] = await Promise.all([Fleet.generate(50), startControlPlane()]);
  fleet.checkOut();
  const teams = [...new Set(fleet.apps.map(({ team }) => team))];
  await cluster.apply(
    teams.map(name => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })),
  );
  await cluster.reconcile({ repository: fleet.repository, entry: ENTRY });
  await cluster.kubectl('label', '--namespace=team0', 'deployment/app0', 'by=hand');
  const args = ['drift', `--kubeconfig=${cluster.viewerKubeconfig}`];
  const flags = [
    `--kubeconfig=${cluster.adminKubeconfig}`,
    ...['--progress-bar=false', '--kube-api-qps=10000', '--kube-api-burst=10000'],
  ];
  const rounds = await repeat(ROUNDS, async () => ({
    ours: timeCommand(fleet, args, ({ findings }) => findings.length === 1),
    flux: await timeOf(() => runFlux(fleet, 'diff', flags)),
  }));
  const [ours, flux] = [median(rounds.map(it => it.ours)), median(rounds.map(it => it.flux))];
  yield againstFlux('Drift of 2,050 objects', { ours, flux }, 8);
  await Promise.all([cluster.stop(), fleet.repository.remove()]);
}
