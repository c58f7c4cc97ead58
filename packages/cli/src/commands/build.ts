import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ProblemError } from '@plumbline/engine';
import { toYamlStream } from '@plumbline/engine/report';
import { build, BuildCache, Limits } from '@plumbline/kustomize';
import { BuildResult, resultOf } from '@plumbline/model';
import { Answer } from '../output/Answer';
import { DiskTree } from './DiskTree';
import { pathInside } from '../pathInside';

/** `plumbline build`: what `kustomize build` prints, Secrets included. */
export function runBuild(
  folder: string,
  options: { root?: string; limit?: Partial<Limits> },
): Answer<BuildResult> {
  const target = existing(folder);
  const root =
    options.root === undefined
      ? (repositoryAround(target) ?? currentOr(target))
      : existing(options.root);
  const directory = pathInside(root, target, folder);
  const built = build({
    tree: new DiskTree(root),
    directory,
    limits: options.limit,
    cache: new BuildCache(),
  });
  const objects = built.objects.map(({ manifest }) => manifest);
  return { result: { ...resultOf(built.problems), objects }, text: () => toYamlStream(objects) };
}

function existing(folder: string): string {
  if (!existsSync(folder)) {
    throw new ProblemError('path-not-found', `There is no folder "${folder}".`);
  }
  return realpathSync(folder);
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) {
    return folder;
  }
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

function currentOr(target: string): string {
  return target.startsWith(join(process.cwd(), '/')) ? process.cwd() : target;
}
