import { defaultLimits, Limits } from '@plumbline/kustomize';
import { InvalidArgumentError, Option } from 'commander';
import { FORMATS } from '../output/print';

const LIMITS = Object.keys(defaultLimits).join(', ');

/** The flags of every command. */
export function commonFlags(): Option[] {
  return [
    new Option('-o, --output <format>', 'how to print the answer').choices(FORMATS).default('text'),
    new Option(
      '--limit <name=number>',
      `raise or lower a limit of each build: ${LIMITS}`,
    ).argParser(addLimit),
  ];
}

/** The flags that say where the clusters are. */
export function repositoryFlags(): Option[] {
  return [
    new Option('--repo <folder>', 'the repository, or a folder in it').default('.'),
    new Option(
      '--entry <[name=]path>',
      'the folder that a cluster starts from; repeatable (default: detected)',
    ).argParser(repeatable),
  ];
}

/** Gathers the values of a flag that may be given several times. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function addLimit(setting: string, limits: Partial<Limits> = {}): Partial<Limits> {
  const [, name = '', amount] = /^(\w+)=(\d+)$/.exec(setting) ?? [];
  if (!Object.hasOwn(defaultLimits, name)) {
    throw new InvalidArgumentError(`Write NAME=NUMBER, with one of these names: ${LIMITS}.`);
  }
  return { ...limits, [name]: Number(amount) };
}
