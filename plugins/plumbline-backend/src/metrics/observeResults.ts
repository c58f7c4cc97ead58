import { setTimeout as sleep } from 'node:timers/promises';
import { LoggerService } from '@backstage/backend-plugin-api';
import { MetricAttributes, MetricsService } from '@backstage/backend-plugin-api/alpha';
import { Knex } from 'knex';
import { readAtOnce } from '../database/queries';
import { findingsIn } from '../views/findingsIn';
import { Scope } from '../views/Scope';
import { ViewLoader } from '../views/ViewLoader';

/** A database that hangs must not hold up the metrics of the whole backend. In milliseconds. */
const PATIENCE = 3000;

type Series = [value: number, attributes: MetricAttributes][];

/** A cluster that no scan has observed has no count, which is not a count of 0. */
async function findingsOf(scope: Scope): Promise<Series> {
  const groups = Map.groupBy(await findingsIn(scope), it => `${it.owner.cluster} ${it.state}`);
  return scope.views
    .filter(view => view.observation)
    .flatMap(({ cluster: { name: cluster } }) =>
      ['open', 'accepted', 'held'].map((state): Series[number] => [
        groups.get(`${cluster} ${state}`)?.length ?? 0,
        { cluster, state },
      ]),
    );
}

function agesOf({ views, now }: Scope): Series {
  return views.flatMap(({ cluster: { name: cluster }, states }) =>
    Object.entries(states).flatMap(([kind, { lastSuccessAt }]): Series =>
      lastSuccessAt
        ? [[(now.getTime() - Date.parse(lastSuccessAt)) / 1000, { cluster, kind }]]
        : [],
    ),
  );
}

/** Adds the gauges of what the database holds. They cost nothing until metrics are collected. */
export function observeResults(
  service: MetricsService,
  { db, loader, logger }: { db: Knex; loader: ViewLoader; logger: LoggerService },
): void {
  let reading: Promise<Record<'findings' | 'ages', Series> | void> | undefined;
  function read() {
    reading ??= readAtOnce(db, async tx => {
      const scope = await loader.load(tx);
      return { findings: await findingsOf(scope), ages: agesOf(scope) };
    })
      .catch(error => logger.warn('Cannot read the results for their metrics', error))
      .finally(() => (reading = undefined));
    return Promise.race([reading, sleep(PATIENCE, undefined, { ref: false })]);
  }

  const gauges = {
    findings: service.createObservableGauge('plumbline.findings', {
      description: 'The findings of the last drift scan that worked',
    }),
    ages: service.createObservableGauge('plumbline.scan.result.age', {
      description: 'How long ago the last scan that worked ended',
      unit: 's',
    }),
  };
  for (const name of ['findings', 'ages'] as const) {
    gauges[name].addCallback(async result =>
      (await read())?.[name].forEach(point => result.observe(...point)),
    );
  }
}
