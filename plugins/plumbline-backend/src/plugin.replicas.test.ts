import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '@plumbline/sandbox';
import knex from 'knex';
import { deployment } from './__testUtils__/fleet';
import { of } from './__testUtils__/startPlugin';
import { startProcess } from './__testUtils__/startProcess';
import { startServers } from './__testUtils__/startServers';
import { digestOf } from './digestOf';

jest.setTimeout(240_000);

const CART = { ...of('cart'), cluster: 'prod' };
const TAKE_OVER_AFTER = 4000;

let servers;
let db;

beforeAll(async () => {
  servers = await startServers();
  db = knex(servers.store);
});
afterAll(async () => {
  await db?.destroy();
  await servers?.stop();
});

const imageIn = async replica => (await replica.workloadOf('cart')).image;
const findingsIn = async replica => (await replica.client.listFindings(CART)).items;
const acceptedIn = async replica =>
  (await findingsIn(replica)).filter(it => it.state === 'accepted').map(it => it.path.at(-1));

describe('three backends on one PostgreSQL', () => {
  let replicas = [];
  let lock;

  const onEach = ask => Promise.all(replicas.map(ask));
  const sumOf = async (...metric) =>
    (await onEach(it => it.metric(...metric))).reduce((a, b) => a + b);
  const logged = async test => (await onEach(it => it.readLog())).flat().filter(test);
  const takeovers = async () => (await logged(it => /no sign of life/.test(it.message))).length;
  const besides = replica => replicas.filter(it => it !== replica);
  const hasImage = (replica, tag) =>
    waitFor(`cart ${tag}`, async () => (await imageIn(replica)) === `cart:v${tag}`);

  async function scanningProd() {
    const id = `git:${digestOf(servers.prod.remote.url)}`;
    const tasks = await onEach(async it => (await it.readTasks()).find(task => task.taskId === id));
    return replicas.filter((_, at) => tasks[at].workerState.status === 'running');
  }

  /** Locks a table, and waits until what `act` begins has come to it. */
  async function holdAt(table, mode, act) {
    await replicas[0].settled();
    lock = await db.transaction();
    lock.executionPromise.catch(() => {});
    await lock.raw(`lock table ?? in ${mode} mode`, [table]);
    await act();
    await waitFor(`a statement on ${table}`, () =>
      db('pg_locks').where({ granted: false }).first(),
    );
  }

  /** Pushes, and holds the scan at a table. Gives the replica that runs it. */
  async function holdScanAt(table, mode, tag) {
    await holdAt(table, mode, async () => {
      await servers.release(tag);
      // A scan that was under way may get there first, and the request then waits for it.
      replicas[0].client.requestScan({ cluster: 'prod' }).catch(() => {});
    });
    return waitFor('the scan', async () => (await scanningProd())[0]);
  }

  /** The new objects are then written, and not yet committed. */
  const holdInMidWrite = tag => holdScanAt('renders', 'share', tag);

  async function accept(client, ...labels) {
    const findings = (await findingsIn(replicas[0]))
      .filter(({ path }) => labels.includes(path.at(-1)))
      .map(({ id, digest }) => ({ id, digest }));
    return client.accept({ findings, reason: 'Known' });
  }

  beforeAll(async () => {
    const options = servers.replica({
      pullRequests: { comment: true },
      schedule: { takeOverAfter: { milliseconds: TAKE_OVER_AFTER } },
    });
    replicas = await Promise.all([1, 2, 3].map(() => startProcess(options)));
    await replicas[0].settled();
  });
  afterEach(() => lock?.isCompleted() === false && lock.rollback().catch(() => {}));
  afterAll(() => onEach(it => it.stop()));

  it('start together on an empty database, and give the same answers', async () => {
    const answersOf = ({ client }) =>
      Promise.all([client.listObjects(), client.listPullRequests(), client.listFindings()]);
    const [first, ...others] = await onEach(answersOf);

    expect(first.map(({ totalItems }) => totalItems)).toEqual([16, 1, 4]);
    expect(others.map(pages => pages.map(({ items }) => items.map(it => it.id)))).toEqual(
      others.map(() => first.map(({ items }) => items.map(it => it.id))),
    );
    expect(await logged(({ level }) => level === 'error')).toEqual([]);
    expect(await sumOf('scan.failures')).toBe(0);
  });

  it('share the scans, and render nothing again that another has', async () => {
    const lookups = (cache, result) => sumOf('cache.lookups', { cache, result });
    const renders = await lookups('render', 'miss');
    await waitFor('a scan by a second replica, and a second scan by one', async () => {
      await Promise.all([replicas[1].scan('edge'), replicas[2].scan()]);
      const scans = await onEach(it => it.metric('scan.duration', { task: 'git' }));
      return scans.filter(Boolean).length > 1 && (await lookups('download', 'hit')) > 0;
    });

    expect(await lookups('render', 'miss')).toBe(renders);
    for (const cache of ['render', 'diff', 'download', 'view']) {
      expect(await lookups(cache, 'hit')).toBeGreaterThan(0);
      expect(await lookups(cache, 'miss')).toBeGreaterThan(0);
    }
  });

  it('comment once, and notify once', async () => {
    const comments = () => servers.gitea.api('GET', '/repos/acme/fleet/issues/1/comments');
    const lastRound = async () =>
      (await replicas[0].readTasks()).find(it => it.taskId === 'notify').taskState.lastRunEndedAt;
    await waitFor('the comment', async () => (await comments()).length > 0);
    for (const replica of replicas) {
      const before = await lastRound();
      await replica.trigger('notify');
      await waitFor('a round of notifications', async () => (await lastRound()) !== before);
    }

    expect(await comments()).toHaveLength(1);
    expect(await logged(it => it.notification)).toMatchObject([
      { notification: { payload: { title: 'New drift in cart' } } },
    ]);
  });

  it('each explain a field of a chart or of a second repository, with a cache that is empty or old', async () => {
    async function explain(replica, name) {
      const { id, path } = await replica.workloadOf(name);
      return (await replica.client.listOrigins({ object: id, path })).items.at(-1).origin;
    }
    const forget = it =>
      rmSync(join(it.folder, 'cache'), { recursive: true, force: true, maxRetries: 5 });
    // Or the folders of the one that scanned would serve all three, as they never do across machines.
    for (const replica of replicas) {
      replicas.forEach(forget);
      expect(await explain(replica, 'pay')).toMatchObject({ file: 'pay/pay.yaml', line: 12 });
    }
    await onEach(replica => explain(replica, 'pay'));
    await servers.pay.push({ 'pay/pay.yaml': `# Moved\n${deployment('pay', 'pay:2')}` });
    await replicas[0].scan('edge');

    expect(await onEach(it => explain(it, 'pay'))).toMatchObject(
      replicas.map(() => ({ line: 13 })),
    );
    const [web, ...others] = await onEach(it => explain(it, 'web'));
    expect(others).toEqual([web, web]);
  });

  it('record one acceptance for 50 users who accept one finding at once', async () => {
    const { id, digest } = (await findingsIn(replicas[0]))[0];
    const answers = await Promise.all(
      Array.from({ length: 50 }, (_, at) =>
        replicas[at % 3]
          .clientFor(`user-${at}`)
          .accept({ findings: [{ id, digest }], reason: 'Known' }),
      ),
    );
    const { items } = await replicas[1].client.listAcceptances();

    expect(items).toHaveLength(1);
    expect(answers.map(it => it.acceptanceIds)).toEqual(answers.map(() => [items[0].id]));
    expect(answers.filter(it => /already accepted/.test(it.warnings))).toHaveLength(49);
    expect(await onEach(it => it.metric('findings', { cluster: 'prod', state: 'open' }))).toEqual([
      3, 3, 3,
    ]);
  });

  it('leave a slow scan to one, show none of it until it ends, and lose no push during it', async () => {
    const before = await takeovers();
    const holder = await holdInMidWrite(2);
    await servers.release(3);
    // These wait for the row of the scan, which it has locked.
    const requests = onEach(it => it.client.requestScan({ cluster: 'prod' }));
    await waitFor('a long wait', async () => {
      const ages = await onEach(it => it.metric('scan.queue.age'));
      return Math.min(...ages) * 1000 > 1.5 * TAKE_OVER_AFTER;
    });

    expect(await scanningProd()).toEqual([holder]);
    expect(await takeovers()).toBe(before);
    expect(await onEach(imageIn)).toEqual(replicas.map(() => 'cart:1.4.2'));

    await lock.commit();
    await requests;
    await replicas[0].settled();
    expect(await onEach(imageIn)).toEqual(replicas.map(() => 'cart:v3'));
    await waitFor('an empty queue', async () => (await sumOf('scan.queue.age')) === 0);
  });

  it('finish the scan of one that is killed in mid-write, of which nothing shows', async () => {
    const holder = await holdInMidWrite(4);
    await holder.server.kill();
    const [survivor] = besides(holder);

    expect(await imageIn(survivor)).toBe('cart:v3');
    expect(await survivor.cluster()).toMatchObject({
      git: { scanning: true },
      counts: { objects: 10 },
    });

    await lock.commit();
    await hasImage(survivor, 4);
    expect(await takeovers()).toBeGreaterThan(0);
    await holder.server.start();
  });

  it('keep the acceptance that a killed one acknowledged, and nothing of the one that it was writing', async () => {
    const [survivor, doomed] = replicas;
    await accept(doomed.client, 'b');
    let outcome;
    await holdAt('baseline_events', 'share', () => {
      outcome = accept(doomed.client, 'c', 'd').catch(() => 'no answer');
    });
    await doomed.server.kill();
    await lock.commit();

    expect(await outcome).toBe('no answer');
    expect(await acceptedIn(survivor)).toEqual(['a', 'b']);
    await accept(survivor.client, 'c');
    await doomed.server.start();
    expect(await acceptedIn(doomed)).toEqual(['a', 'b', 'c']);
  });

  it('keep the newer result when a frozen one wakes up and ends its old scan', async () => {
    // A scan reads this table once it knows the tip.
    const holder = await holdScanAt('cluster_readings', 'access exclusive', 5);
    holder.server.freeze();
    const revision = await servers.release(6);
    await lock.commit();
    const [other] = besides(holder);
    await other.client.requestScan({ cluster: 'prod' });
    await hasImage(other, 6);
    await other.settled();
    const lastWrite = () => db('renders').where({ cluster: 'prod' }).pluck('xmin');
    const before = await lastWrite();

    holder.server.thaw();
    await waitFor('the end of the old scan', async () => (await scanningProd()).length === 0);

    expect(await holder.cluster()).toMatchObject({ revision, git: { status: 'ok' } });
    expect(await lastWrite()).toEqual(before);
    expect(await imageIn(holder)).toBe('cart:v6');
  });

  it('wait for a database that hangs, and take no live scan for dead afterwards', async () => {
    const before = await takeovers();
    const holder = await holdInMidWrite(7);
    servers.postgres.server.freeze();
    const answer = imageIn(replicas[0]);
    expect(await Promise.race([answer, sleep(1.2 * TAKE_OVER_AFTER, 'none')])).toBe('none');
    servers.postgres.server.thaw();

    expect(await answer).toBe('cart:v6');
    expect(await scanningProd()).toEqual([holder]);
    await lock.commit();
    await hasImage(holder, 7);
    expect(await takeovers()).toBe(before);
  });

  it('answer with errors while the database is down, and then have every acceptance and end the scan', async () => {
    const holder = await holdInMidWrite(8);
    await accept(holder.client, 'd');
    await servers.postgres.server.kill();
    await waitFor('the scheduler to fail to free the task', async () =>
      (await holder.readLog()).some(
        it => /^git:/.test(it.task) && /worker failed/.test(it.message),
      ),
    );

    for (const { client } of replicas) {
      await expect(client.listFindings()).rejects.toMatchObject({ statusCode: 500 });
    }

    await servers.postgres.server.start();
    await hasImage(holder, 8);
    expect(await onEach(acceptedIn)).toEqual(replicas.map(() => ['a', 'b', 'c', 'd']));
  });
});

describe('a backend whose surroundings fail', () => {
  const KINDS = ['git', 'pullRequests', 'drift'];
  let backend;

  const statuses = cluster => KINDS.map(kind => cluster[kind].status).join(' ');
  const isComplete = async list => (await backend.client[list]({ cluster: 'prod' })).complete;
  /** On a busy machine a scan may miss these short limits, and the next is then asked for. */
  const scanUntil = expected =>
    waitFor(expected, async () => statuses(await backend.scan()) === expected);

  async function expectLastResults() {
    expect((await backend.cluster()).counts).toMatchObject({
      objects: 10,
      pullRequests: 1,
      acceptedFindings: 4,
    });
  }

  beforeAll(async () => {
    const timeout = { seconds: 15 };
    const schedule = { git: { timeout }, drift: { timeout }, takeOverAfter: { seconds: 3 } };
    backend = await startProcess(servers.replica({ schedule, fetchLimits: { seconds: 3 } }));
    await scanUntil('ok ok ok');
  });
  afterAll(() => backend?.stop());

  it('still finds drift while the forge hangs, and gives up on an API server that does too', async () => {
    const { drift } = await backend.cluster();
    servers.gitea.server.freeze();
    await backend.client.requestScan({ cluster: 'prod' });
    await waitFor(
      'drift',
      async () => (await backend.cluster()).drift.lastSuccessAt > drift.lastSuccessAt,
    );
    servers.api.server.freeze();
    await waitFor('both to time out', async () => {
      await backend.trigger('drift:prod');
      return statuses(await backend.cluster()) === 'failed failed failed';
    });

    expect((await backend.cluster()).drift.cause).toContain('plumbline.schedule.drift.timeout');
    expect([await isComplete('listPullRequests'), await isComplete('listFindings')]).toEqual([
      false,
      false,
    ]);
    await expectLastResults();

    servers.gitea.server.thaw();
    servers.api.server.thaw();
    await scanUntil('ok ok ok');
  });

  it('keeps the last results while the forge and the API server are down, and catches up', async () => {
    const failures = await backend.metric('scan.failures', { cluster: 'prod', kind: 'drift' });
    await Promise.all([servers.gitea.server.kill(), servers.api.server.kill()]);

    expect(statuses(await backend.scan())).toBe('failed failed failed');
    expect(
      await backend.metric('scan.failures', { cluster: 'prod', kind: 'drift' }),
    ).toBeGreaterThan(failures);
    expect(
      await backend.metric('scan.result.age', { cluster: 'prod', kind: 'drift' }),
    ).toBeGreaterThan(0);
    expect([await isComplete('listPullRequests'), await isComplete('listFindings')]).toEqual([
      false,
      false,
    ]);
    await expectLastResults();

    await Promise.all([servers.gitea.server.start(), servers.api.server.start()]);
    await servers.release(9);
    await scanUntil('ok ok ok');
    expect(await imageIn(backend)).toBe('cart:v9');
  });

  it('follows a force push, and checks nothing against an applied commit that no longer exists', async () => {
    const { local } = servers.prod;
    await servers.reconcile();
    local.git('reset', '--hard', 'HEAD~2');
    const revision = await servers.release(10);
    await scanUntil('ok ok ok');

    expect(await backend.cluster()).toMatchObject({ revision, counts: { checkedObjects: 10 } });
    expect(await imageIn(backend)).toBe('cart:v10');

    // Only the mirror still had it.
    await backend.server.kill();
    rmSync(join(backend.folder, 'cache'), { recursive: true });
    await backend.server.start();
    await scanUntil('ok ok ok');

    expect((await backend.cluster()).counts).toMatchObject({
      checkedObjects: 0,
      acceptedFindings: 4,
    });
    expect(await backend.client.listFindings(CART)).toMatchObject({
      complete: false,
      problems: [{ code: 'unobserved', message: expect.stringContaining('has no commit') }],
    });

    await servers.reconcile();
    await scanUntil('ok ok ok');
    expect(await backend.client.listFindings(CART)).toMatchObject({
      complete: true,
      totalItems: 4,
    });
  });
});
