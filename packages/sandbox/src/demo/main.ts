import { once } from 'node:events';
import { startPostgres } from '../postgres/startPostgres';
import { Workspace } from '../process/Workspace';
import { projectPath } from '../projectPath';
import { OwnFleetOptions } from './own/readOptions';
import { startOwnDemo } from './own/startOwnDemo';
import { startDemo } from './startDemo';
import { typedOptions } from './typedOptions';

const say = (text: string) => process.stdout.write(`${text}\n`);

/** As one word of a shell command. */
const quote = (word: string) =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

const step = (text: string) => say(`==> ${text}`);

async function startExample(database?: object) {
  const { backstage, gitea, remote, prod, failures } = await startDemo(step, database);
  const kubectl = [projectPath('.tools/bin/kubectl'), '--kubeconfig', prod.adminKubeconfig];
  const guide = `Open ${backstage.url}/catalog/default/component/cart

Accept DEBUG=1 on the GitOps tab. Then run this and press Rescan, and the finding is back:

  ${kubectl.map(quote).join(' ')} -n shop set env deployment/cart DEBUG=2

A chart's app:   ${backstage.url}/catalog/default/component/search
The repository:  ${remote.url}
Its sign-in:     user ${gitea.username}, password ${gitea.password}`;
  return { backstage, failures, guide };
}

async function startOwn(options: OwnFleetOptions, database?: object) {
  const { backstage, entities, refusedHosts, failures } = await startOwnDemo(
    options,
    step,
    database,
  );
  const drift = options.connection
    ? 'The cluster is only read, and its Secrets are not.'
    : 'Drift is not checked. To see it, add --kubeconfig FILE.';
  const refused =
    refusedHosts.length > 0
      ? `Nothing is fetched from ${refusedHosts.join(', ')}. The fleet page has the entries that allow it: add them to a file, and give it as --config FILE.\n`
      : '';
  const guide = `Open ${backstage.url}/catalog

Apps found: ${entities.length}. Each has a Component, with a GitOps card and tab.
The whole fleet is at ${backstage.url}/gitops
${drift}
${refused}`;
  return { backstage, failures, guide };
}

async function startDatabase() {
  step('Starting PostgreSQL');
  const database = (await startPostgres()).newInstallation();
  const { host, port, user, password } = database.connection;
  const address = `postgresql://${user}:${password}@${host}:${port}/${database.prefix}plumbline`;
  return {
    database,
    hint: `The database:    ${quote(projectPath('.tools/bin/psql'))} ${address}\n`,
  };
}

/** Ends only by failing. */
async function runDemo(): Promise<never> {
  const { ownFleet, postgres } = typedOptions;
  const { database, hint = '' } = postgres ? await startDatabase() : {};
  const { backstage, failures, guide } = await (ownFleet
    ? startOwn(ownFleet, database)
    : startExample(database));
  failures.forEach(failure => say(`A scan failed. ${failure}`));
  say(`
${guide}
${hint}Backstage's log: ${backstage.log}

Ctrl-C stops everything.`);

  await once(backstage.ended, 'abort');
  throw backstage.ended.reason;
}

async function main() {
  // Nothing in the sandbox keeps a process alive.
  setInterval(() => {}, 60_000);
  const interrupted = new Promise(resolve => {
    ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach(signal => process.on(signal, resolve));
  });
  try {
    await Promise.race([interrupted, runDemo()]);
  } catch (error) {
    process.stderr.write(`The demo failed. ${(error as Error).message}\n`);
    process.exitCode = 1;
  }
  await Workspace.closeAll();
  process.exit();
}

main();
