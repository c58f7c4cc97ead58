import { defaultLimits, Limits } from '@plumbline/kustomize';
import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../package.json';
import { Answer } from './Answer';
import { runBuild } from './commands/build';
import { runDiff } from './commands/diff';
import { runExplain } from './commands/explain';
import { runOwners } from './commands/owners';
import { runRender } from './commands/render';
import { runVerify } from './commands/verify';
import { runDrift } from './drift/runDrift';
import { fleetFlags } from './fleetFlags';
import { Format, FORMATS } from './print';
import { respond } from './respond';
import { RepositoryOptions, Session } from './Session';

const REV = ['--rev <revision>', 'the commit to read (default: the working tree)'] as const;
const KUBECONFIG = [
  '--kubeconfig <file>',
  'take capabilities, variables and values from this cluster',
] as const;
const CONTEXT = [
  '--context <name>',
  "the kubeconfig's context (default: its current one)",
] as const;

/** The `plumbline` command and its subcommands. */
export function createProgram(): Command {
  const program = new Command('plumbline')
    .description(
      'Who deploys a file, what a change does once rendered, and what drifted, for Flux repositories.',
    )
    .version(version)
    .addHelpText(
      'after',
      '\nExit status: 2 on an error or an unobserved object, 1 when diff, drift or verify found something, else 0.',
    )
    .exitOverride(error => process.exit(error.exitCode === 0 ? 0 : 2));

  const command = (usage: string, description: string) =>
    program
      .command(usage)
      .description(description)
      .addOption(
        new Option('-o, --output <format>', 'how to print the answer')
          .choices(FORMATS)
          .default('text'),
      )
      .option(
        '--limit <name=number>',
        `raise or lower a limit of each build: ${Object.keys(defaultLimits).join(', ')}`,
        addLimit,
      );

  const repositoryCommand = (usage: string, description: string) => {
    const added = command(usage, description)
      .option('--repo <folder>', 'the repository', '.')
      .option(
        '--entry <[name=]path>',
        'the folder that a cluster starts from; repeatable (default: detected)',
        (entry, earlier: string[] = []) => [...earlier, entry],
      );
    fleetFlags().forEach(flag => added.addOption(flag));
    return added;
  };

  command('build <folder>', 'print what "kustomize build" prints, Secrets included')
    .option(
      '--root <folder>',
      'read nothing outside this folder (default: the Git repository, else the current folder)',
    )
    .action((folder, options) =>
      respond(options.output, ['objects'], () => runBuild(folder, options)),
    );

  repositoryCommand('render', 'print every owner and its objects')
    .option(...REV)
    .option(...KUBECONFIG)
    .option(...CONTEXT)
    .action(options => inSession(options, ['owners'], session => runRender(session, options)));

  repositoryCommand('owners <file...>', 'say which owners read these files')
    .option(...REV)
    .action((files, options) =>
      inSession(options, ['files'], session => runOwners(session, files, options)),
    );

  repositoryCommand('diff', 'say what merging head into base changes, once rendered')
    .requiredOption('--base <revision>', 'the branch that is merged into')
    .option('--head <revision>', 'what is merged (default: the working tree)')
    .option(
      '--fleet <url>',
      'the repository that the clusters start from, when it is not this one',
      fleetAddress,
    )
    .option(...KUBECONFIG)
    .option(...CONTEXT)
    .option('--max-length <bytes>', 'the most that -o markdown prints', commentLength, 65_000)
    .action(options => inSession(options, ['changes'], session => runDiff(session, options)));

  repositoryCommand('drift', "say what changed in a cluster behind Git's back")
    .requiredOption('--kubeconfig <file>', 'how to reach the cluster; get and list are enough')
    .option(...CONTEXT)
    .option('--baseline <file>', 'accepted findings, as Backstage exports them')
    .option('--rules <file>', 'an app-config.yaml, whose plumbline.rules hold findings back')
    .option(
      '--preset <name>',
      'hold back what a common tool changes, such as autoscalers; repeatable',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .action(options =>
      inSession(options, ['findings', 'accepted', 'held', 'unobserved'], session =>
        runDrift(session, options),
      ),
    );

  repositoryCommand(
    'explain <kind/namespace/name> <field>',
    'list the files and lines that set a field, in order',
  )
    .option(...REV)
    .action((object, field, options) =>
      inSession(options, ['fields'], session => runExplain(session, object, field, options)),
    );

  repositoryCommand('verify', 'compare our render with that of the installed kustomize and flux')
    .option(...REV)
    .action(options => inSession(options, ['mismatches'], session => runVerify(session, options)));

  return program;
}

function inSession(
  options: RepositoryOptions & { output: Format },
  lists: string[],
  run: (session: Session) => Promise<Answer>,
) {
  return respond(options.output, lists, async () => {
    const session = await Session.open(options);
    const answer = await run(session).finally(() => session.repository.close());
    return session.checked(answer);
  });
}

function addLimit(setting: string, limits: Partial<Limits> = {}): Partial<Limits> {
  const [, name = '', amount] = /^(\w+)=(\d+)$/.exec(setting) ?? [];
  if (!Object.hasOwn(defaultLimits, name)) {
    throw new InvalidArgumentError(
      `Write NAME=NUMBER, with one of these names: ${Object.keys(defaultLimits).join(', ')}.`,
    );
  }
  return { ...limits, [name]: Number(amount) };
}

function fleetAddress(text: string): string {
  if (!/^[^/]+:/.test(text)) {
    throw new InvalidArgumentError(
      'Give the HTTP, HTTPS or SSH address of the repository, not a folder.',
    );
  }
  return text;
}

function commentLength(text: string): number {
  if (!/^[1-9]\d{3,}$/.test(text)) {
    throw new InvalidArgumentError('Give a whole number, 1000 or more.');
  }
  return Number(text);
}
