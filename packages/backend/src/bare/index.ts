// The plugin alone, for the fault tests and the benchmark. `startBackend` of the sandbox bundles and starts it.
import { readFileSync } from 'node:fs';
import { createSpecializedBackend } from '@backstage/backend-app-api';
import plumbline from '@plumbline/backstage-plugin-backend';
import { hurryScheduler } from './hurryScheduler';
import { probe } from './probe';
import { realServices } from './realServices';
import { standIns } from './standIns';

const { config, entities, pollMs } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const backend = createSpecializedBackend({
  defaultServiceFactories: [...realServices, ...standIns(config, entities)],
});

backend.add(plumbline);
backend.add(probe);
if (pollMs) {
  backend.add(hurryScheduler(pollMs));
}

backend.start().catch(error => {
  process.stderr.write(`${error.stack}\n`);
  process.exit(1);
});
