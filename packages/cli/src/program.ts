import { ProblemError } from '@plumbline/engine';
import { Result } from '@plumbline/model';
import { Command, Option } from 'commander';
import { version } from '../package.json';
import { runBuild } from './commands/build';
import { runDiff } from './commands/diff';
import { runDrift } from './commands/drift/runDrift';
import { runExplain } from './commands/explain';
import { runOverview } from './commands/overview';
import { runOwners } from './commands/owners';
import { runRender } from './commands/render';
import { runVerify } from './commands/verify';
import { EXAMPLES, examplesOf } from './examples';
import { commonFlags, repeatable, repositoryFlags } from './flags/commonFlags';
import { diffFlags } from './flags/diffFlags';
import { fleetFlags } from './flags/fleetFlags';
import { requiring } from './flags/requiring';
import { Answer } from './output/Answer';
import { Format } from './output/print';
import { respond } from './output/respond';
import { inSession } from './session/inSession';
import { RepositoryOptions, Session } from './session/Session';

const REV = ['--rev <revision>', 'the commit to read (default: the working tree)'] as const;
const KUBECONFIG = [
  '--kubeconfig <file>',
  'take capabilities, variables and values from this cluster',
] as const;
const CONTEXT = [
  '--context <name>',
  "the kubeconfig's context (default: its current one)",
] as const;
const EXIT_STATUS =
  '\nExit status: 2 on an error or an unobserved object, 1 when diff, drift or verify\nfound something, else 0.';

/** The `plumbline` command and its subcommands. */
export function createProgram(): Command {
  const program = new Command('plumbline')
    .description(
      'Who deploys a file, what a change does once rendered, and what drifted, for Flux repositories.',
    )
    .version(version)
    .configureHelp({ subcommandTerm: it => it.name() })
    .addHelpText('after', examplesOf('plumbline'))
    .addHelpText('afterAll', EXIT_STATUS)
    .exitOverride(error => process.exit(error.exitCode === 0 ? 0 : 2));

  const command = (name: keyof typeof EXAMPLES, description: string, flags: Option[] = []) =>
    [...flags, ...commonFlags()].reduce(
      (added, flag) => added.addOption(flag),
      program.command(name).description(description).addHelpText('after', examplesOf(name)),
    );
  const repositoryCommand: typeof command = (name, description, flags = []) =>
    command(name, description, [...flags, ...repositoryFlags(), ...fleetFlags()]);

  repositoryCommand('render', 'print every owner and its objects')
    .option(...REV)
    .option(...KUBECONFIG)
    .option(...CONTEXT)
    .action(options => answer(options, { owners: [] }, session => runRender(session, options)));

  repositoryCommand('owners', 'say which owners read these files')
    .argument('<file...>')
    .option(...REV)
    .action((files, options) =>
      answer(options, { files: [] }, session => runOwners(session, files, options)),
    );

  repositoryCommand('diff', 'say what merging head into base changes, once rendered', diffFlags())
    .option(...KUBECONFIG)
    .option(...CONTEXT)
    .hook('preAction', requiring('base', 'Name the branch that is merged into, as in --base main.'))
    .action(options => answer(options, { changes: [] }, session => runDiff(session, options)));

  repositoryCommand('drift', "say what changed in a cluster behind Git's back")
    .option('--kubeconfig <file>', 'how to reach the cluster, with get and list; required')
    .option(...CONTEXT)
    .option('--baseline <file>', 'accepted findings, as Backstage exports them')
    .option('--rules <file>', 'an app-config.yaml, whose plumbline.rules hold findings back')
    .option(
      '--preset <name>',
      'hold back what a common tool changes, such as autoscalers; repeatable',
      repeatable,
    )
    .hook(
      'preAction',
      requiring(
        'kubeconfig',
        'No cluster is read unless you name its file, as in --kubeconfig ~/.kube/config.',
      ),
    )
    .action(options =>
      answer(options, { findings: [], accepted: [], held: [], unobserved: [] }, session =>
        runDrift(session, options),
      ),
    );

  repositoryCommand('explain', 'list the files and lines that set a field, in order')
    .arguments('<kind/namespace/name> <field>')
    .option(...REV)
    .action((object, field, options) =>
      answer(options, { fields: [] }, session => runExplain(session, object, field, options)),
    );

  command('build', 'print what "kustomize build" prints, Secrets included')
    .argument('<folder>')
    .option(
      '--root <folder>',
      'read nothing outside this folder (default: the Git repository, else the current folder)',
    )
    .action((folder, options) =>
      respond(options.output, { objects: [] }, progress =>
        progress.during(`Building ${folder}`, () => runBuild(folder, options)),
      ),
    );

  repositoryCommand('verify', 'compare our render with that of the installed kustomize and flux')
    .option(...REV)
    .action(options =>
      answer(
        options,
        { versions: { kustomize: 'unknown', flux: 'unknown' }, compared: 0, mismatches: [] },
        session => runVerify(session, options),
      ),
    );

  return program;
}

/** With no argument at all: the clusters of a Flux repository, and anywhere else the help. */
export function greet(program: Command): Promise<void> {
  return respond('text', {}, progress =>
    inSession({ repo: '.' }, progress, runOverview).catch(error => {
      const code = error instanceof ProblemError && error.problem.code;
      if (code === 'not-a-repository' || code === 'no-entry') {
        program.help({ error: true });
      }
      throw error;
    }),
  );
}

function answer<Data extends Result>(
  options: RepositoryOptions & { output: Format },
  empty: NoInfer<Omit<Data, keyof Result>>,
  command: (session: Session) => Promise<Answer<Data>>,
) {
  return respond<Data>(options.output, empty, progress => inSession(options, progress, command));
}
