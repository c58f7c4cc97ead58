import { AuthService, LoggerService, SchedulerService } from '@backstage/backend-plugin-api';
import { Entity } from '@backstage/catalog-model';
import { toError } from '@backstage/errors';
import { CatalogService } from '@backstage/plugin-catalog-node';
import { NotificationService } from '@backstage/plugin-notifications-node';
import { Knex } from 'knex';
import { ENTITY_FIELDS, teamsOf } from '../catalog/deployables';
import { addNotified, deleteNotified, readNotified } from '../database/notifiedNews';
import { readAtOnce } from '../database/queries';
import { digestOf } from '../digestOf';
import { readSelector } from '../matching/Selector';
import { ClusterView, itemsIn } from '../views/ClusterView';
import { findingsIn } from '../views/findingsIn';
import { viewFor } from '../views/narrow';
import { ViewLoader } from '../views/ViewLoader';
import { News, newsOf } from './newsOf';
import { EntityNews, notificationOf } from './notificationOf';

/** How long news waits for an entity to claim it: the catalog may still be loading. */
const PATIENCE = 3_600_000;

/** News that is tried again for one owner must not reach another twice. */
const toldTo = (owner: string, { id }: News) => `${id} ${digestOf(owner)}`;

type Services = {
  auth: AuthService;
  catalog: CatalogService;
  db: Knex;
  loader: ViewLoader;
  logger: LoggerService;
  notifications: NotificationService;
};

/** Tells the owners of entities about new drift and expiring acceptances: once, and all in one notification. */
export class Notifier {
  constructor(private readonly services: Services) {}

  /** One replica at a time does it, every minute. */
  start(scheduler: SchedulerService): Promise<void> {
    return scheduler.scheduleTask({
      id: 'notify',
      frequency: { minutes: 1 },
      timeout: { minutes: 10 },
      fn: () => this.#notify(),
    });
  }

  async #notify(): Promise<void> {
    const { db, loader } = this.services;
    const { views, current, told } = await readAtOnce(db, async tx => {
      const scope = await loader.load(tx);
      const news = (await findingsIn(scope)).flatMap(finding => newsOf(finding, scope.now));
      return {
        views: scope.views.filter(it => it.render),
        current: news,
        told: await readNotified(tx),
      };
    });
    const holding = new Set(current.map(({ id }) => id));
    await deleteNotified(
      db,
      [...told].filter(key => !holding.has(key.split(' ')[0])),
    );
    const untold = current.filter(({ id }) => !told.has(id));
    if (untold.length === 0) {
      return;
    }

    const done = new Set(untold.filter(({ since }) => Date.now() - since > PATIENCE));
    const failed = new Set<News>();
    for (const [owner, all] of await this.#byOwner(views, untold)) {
      const items = all.filter(({ news }) => !told.has(toldTo(owner, news)));
      all.forEach(({ news }) => done.add(news));
      if (items.length === 0 || (await this.#send(owner, items))) {
        await addNotified(
          db,
          items.map(({ news }) => toldTo(owner, news)),
        );
      } else {
        items.forEach(({ news }) => failed.add(news));
      }
    }
    await addNotified(
      db,
      [...done.difference(failed)].map(({ id }) => id),
    );
  }

  async #byOwner(views: ClusterView[], news: News[]): Promise<Map<string, EntityNews[]>> {
    const { auth, catalog } = this.services;
    const byCluster = Map.groupBy(news, ({ owner }) => owner.cluster);
    const concerned = views.filter(view => byCluster.has(view.cluster.name));
    const found: (EntityNews & { owner: string })[] = [];
    const pages = catalog.streamEntities(
      { fields: ENTITY_FIELDS },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    for await (const page of pages) {
      for (const entity of page) {
        const owners = teamsOf(entity);
        const own = owners.length > 0 ? newsAbout(entity, concerned, byCluster) : [];
        for (const owner of owners) {
          own.forEach(item => found.push({ owner, entity, news: item }));
        }
      }
    }
    return Map.groupBy(found, ({ owner }) => owner);
  }

  /** Whether there is no need to try again. */
  async #send(owner: string, items: EntityNews[]): Promise<boolean> {
    const { logger, notifications } = this.services;
    try {
      await notifications.send(notificationOf(owner, items));
      return true;
    } catch (error) {
      const { message } = toError(error);
      // The service is there in every backend, and only the status tells that its plugin is not.
      if (message.endsWith('status 404')) {
        logger.debug(`${owner} is not notified of drift: notifications are not installed`);
        return true;
      }
      logger.warn(`Cannot notify ${owner} of drift yet: ${message}`);
      return false;
    }
  }
}

/** Only a Component is matched by its name: an API or a Resource of the same name is not what runs. */
function newsAbout(entity: Entity, views: ClusterView[], byCluster: Map<string, News[]>): News[] {
  const selector = readSelector(entity);
  if (entity.kind !== 'Component' && selector.entries.length === 0 && !selector.kubernetes) {
    return [];
  }
  return views
    .filter(view => selector.reaches(view.cluster))
    .flatMap(view => itemsIn(viewFor(view, selector), byCluster.get(view.cluster.name)));
}
