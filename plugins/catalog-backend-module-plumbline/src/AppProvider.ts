import {
  AuthService,
  LoggerService,
  SchedulerServiceTaskRunner,
} from '@backstage/backend-plugin-api';
import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import {
  CatalogService,
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import { AppSummary, deployedKinds, PlumblineClient } from '@plumbline/backstage-plugin-common';
import { planComponents, supersededComponents } from './planComponents';

type Options = {
  auth: AuthService;
  catalog: CatalogService;
  client: PlumblineClient;
  logger: LoggerService;
  owner: string;
  runner: SchedulerServiceTaskRunner;
};

/** Keeps a Component in the catalog for each app that no other entity claims. */
export class AppProvider implements EntityProvider {
  readonly #options;

  constructor(options: Options) {
    this.#options = options;
  }

  getProviderName(): string {
    return 'plumbline';
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    await this.#options.runner.run({
      id: 'plumbline:refresh',
      fn: signal => this.#refresh(connection, signal),
    });
  }

  async #refresh(connection: EntityProviderConnection, signal: AbortSignal): Promise<void> {
    const { logger, owner } = this.#options;
    const { apps, gap } = await this.#readApps();
    // Second, so that it has every entity that the list names and that still stands.
    const existing = await this.#readEntities();
    signal.throwIfAborted();
    // With no `locationKey`, the catalog lets any other source take an entity's name over.
    const entities = planComponents(apps, existing, owner).map(entity => ({ entity }));
    if (gap === undefined) {
      await connection.applyMutation({ type: 'full', entities });
    } else {
      logger.warn(
        `The list of apps is incomplete, so one that it lacks keeps its Component: ${gap}`,
      );
      const removed = supersededComponents(apps, existing).map(entity => ({
        entityRef: stringifyEntityRef(entity),
      }));
      await connection.applyMutation({ type: 'delta', added: entities, removed });
    }
  }

  /** Every page, and the first reason why they may not be all. */
  async #readApps(): Promise<{ apps: AppSummary[]; gap?: string }> {
    const { auth, client } = this.#options;
    const { token } = await auth.getPluginRequestToken({
      onBehalfOf: await auth.getOwnServiceCredentials(),
      targetPluginId: 'plumbline',
    });
    const apps: AppSummary[] = [];
    let gap: string | undefined;
    let cursor: string | undefined;
    do {
      const page = await client.listApps({ limit: 500, cursor }, { token });
      apps.push(...page.items);
      if (!page.complete) {
        gap ??= page.problems.find(({ severity }) => severity === 'error')?.message ?? 'no cause';
      }
      cursor = page.pageInfo.nextCursor;
    } while (cursor);
    return { apps, gap };
  }

  /** The entities of the kinds that can claim an app. */
  async #readEntities(): Promise<Entity[]> {
    const { auth, catalog } = this.#options;
    const pages = catalog.streamEntities(
      {
        filter: { kind: [...deployedKinds] },
        fields: ['kind', 'metadata.name', 'metadata.namespace', 'metadata.annotations'],
      },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    const entities: Entity[] = [];
    for await (const page of pages) {
      entities.push(...page);
    }
    return entities;
  }
}
