import { projectPath } from '../../projectPath';
import { startBackstage } from '../startBackstage';
import { findClusters } from './findClusters';
import { OwnFleetOptions } from './readOptions';
import { waitForApps } from './waitForApps';

const CATALOG_FILES = [
  'packages/sandbox/src/demo/own/guest.yaml',
  'examples/templates/accept-drift.yaml',
  'examples/templates/revoke-drift.yaml',
];

/** Starts Backstage alone, on the user's repository, with an entity for each of its apps. */
export async function startOwnDemo(
  options: OwnFleetOptions,
  step: (text: string) => void,
  database?: object,
) {
  step('Reading the repository');
  const clusters = await findClusters(options);
  for (const [name, { path, branch }] of Object.entries(clusters)) {
    step(`The cluster ${name} is ${path}, as committed on ${branch}`);
  }

  step('Starting Backstage');
  const backstage = await startBackstage(
    {
      organization: { name: 'Your fleet' },
      catalog: {
        locations: CATALOG_FILES.map(file => ({ type: 'file', target: projectPath(file) })),
        providers: {
          plumbline: {
            owner: 'group:default/platform',
            schedule: { frequency: { seconds: 10 }, timeout: { minutes: 5 } },
          },
        },
      },
      plumbline: { clusters },
    },
    { usersFile: options.configFile, database },
  );

  step('Waiting for the first scans');
  return { backstage, ...(await waitForApps(backstage.url, backstage.ended)) };
}
