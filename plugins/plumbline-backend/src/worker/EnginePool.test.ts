import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockServices } from '@backstage/backend-test-utils';
import { TestRepository, waitFor } from '@plumbline/sandbox';
import { webChart, webRelease, withHelm } from '../__testUtils__/charts';
import { unpackObjects } from '../database/objects';
import { EnginePool } from './EnginePool';
import { findHelm } from './findHelm';

const WORKERS = { threads: 2, memory: 256 };

describe('EnginePool', () => {
  it('fails only the task that is aborted or throws, and keeps an integer beyond 2^53 exact', async () => {
    const repository = new TestRepository({
      'prod/a.yaml':
        'apiVersion: a.io/v1\nkind: A\nmetadata: { name: a }\nsize: 9007199254740993\n',
    });
    const mirror = { url: repository.path, directory: `${repository.path}/.git` };
    const task = {
      mirror,
      entry: { name: 'prod', path: 'prod' },
      branch: 'main',
      revision: 'main',
    };
    const pool = new EnginePool(WORKERS, mockServices.logger.mock());
    const { signal } = new AbortController();
    try {
      await expect(pool.run('renderCluster', task, AbortSignal.timeout(1))).rejects.toThrow(
        'aborted',
      );
      await expect(
        pool.run('renderCluster', { ...task, revision: 'absent' }, signal),
      ).rejects.toThrow('no commit "absent"');

      const {
        owners: [root],
      } = await pool.run('renderCluster', task, signal);
      expect(unpackObjects(root.objects)[0].document).toContain('"size":9007199254740993');
    } finally {
      await pool.close();
      await repository.remove();
    }
  });

  it('leaves no helm running when a task is aborted', async () => {
    const sourceRef = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };
    const repository = new TestRepository({
      'prod/web.yaml': webRelease({ chart: './web', sourceRef }),
      'web/Chart.yaml': webChart['Chart.yaml'],
    });
    const pool = new EnginePool(WORKERS, mockServices.logger.mock());
    const scan = new AbortController();
    // Nobody is left to collect its exit status, so it stays listed, as a zombie.
    const isRunning = id =>
      /^[^Z]/.test(`${spawnSync('ps', ['-o', 'stat=', '-p', id]).stdout}`.trim());
    try {
      await withHelm('echo $$ > "$0.id"; exec /bin/sleep 100', async folder => {
        const file = join(folder, 'helm.id');
        const mirror = {
          url: repository.path,
          directory: `${repository.path}/.git`,
          helm: findHelm(),
        };
        const task = {
          mirror,
          entry: { name: 'prod', path: 'prod' },
          branch: 'main',
          revision: 'main',
        };
        const outcome = pool.run('renderCluster', task, scan.signal).catch(error => error.name);
        const id = await waitFor(
          'helm',
          () => existsSync(file) && readFileSync(file, 'utf8').trim(),
        );
        expect(isRunning(id)).toBe(true);

        scan.abort();

        expect(await outcome).toBe('AbortError');
        await waitFor('the end of helm', () => !isRunning(id));
      });
    } finally {
      await pool.close();
      await repository.remove();
    }
  });
});
