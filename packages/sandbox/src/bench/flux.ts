import { strict as assert } from 'node:assert';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../process/run';
import { ENTRY, Fleet, kustomization } from './Fleet';

/** Has flux build or diff every Kustomization of a fleet that is checked out. */
export function runFlux({ repository }: Fleet, verb: string, flags: string[]): Promise<string> {
  const root = join(repository.path, '.git/root.yaml');
  writeFileSync(root, kustomization('flux-system', ENTRY));
  const args = [
    ...[verb, 'kustomization', 'flux-system', '--recursive', `--path=./${ENTRY}`],
    `--kustomization-file=${root}`,
    '--local-sources=GitRepository/flux-system/flux-system=.',
  ];
  return run('flux', [...args, ...flags], { cwd: repository.path });
}

/** Times `flux build`, with no cluster. A build that lacks objects ends the benchmark. */
export async function timeFluxBuild(fleet: Fleet): Promise<number> {
  const start = performance.now();
  const output = await runFlux(fleet, 'build', ['--dry-run']);
  const elapsed = performance.now() - start;
  assert.equal(output.match(/^kind: /gm)?.length, fleet.objects, 'flux built other objects');
  return elapsed;
}
