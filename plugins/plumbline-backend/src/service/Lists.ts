import { BackstageCredentials } from '@backstage/backend-plugin-api';
import { parseEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import { FindingState, ListQuery } from '@plumbline/backstage-plugin-common';
import { exportBaseline } from '../baseline/exportBaseline';
import { isDeployable, readDeployables } from '../catalog/deployables';
import { readSubject, Subject } from '../catalog/Subject';
import { readHistory } from '../database/baselineEvents';
import { readAtOnce } from '../database/queries';
import { acceptancesIn, listAcceptances } from '../lists/listAcceptances';
import { listApps } from '../lists/listApps';
import { listChanges } from '../lists/listChanges';
import { listClusters } from '../lists/listClusters';
import { listEntities } from '../lists/listEntities';
import { listFiles } from '../lists/listFiles';
import { listFindings } from '../lists/listFindings';
import { listObjects } from '../lists/listObjects';
import { listOwners } from '../lists/listOwners';
import { listPullRequests } from '../lists/listPullRequests';
import { listUnapplied } from '../lists/listUnapplied';
import { pageOf, PageQuery, rising } from '../lists/paging';
import { findField } from '../origins/findField';
import { admit } from '../permissions/Caller';
import { holdsFor } from '../views/holdsFor';
import { PullRequestScope, Scope } from '../views/Scope';
import { RouterServices } from './RouterServices';

type Query<More = unknown> = ListQuery & PageQuery & More;

function checkEntityRef(text: string): string {
  try {
    parseEntityRef(text);
    return text;
  } catch {
    throw new InputError('entity: Not an entity ref, such as component:default/cart');
  }
}

/** One caller's right to read, and the entity that they ask about. Routes and actions both answer through it. */
export class Lists {
  /** Refuses a caller who may read nothing, or not the entity. */
  static async open(services: RouterServices, credentials: BackstageCredentials, query: ListQuery) {
    const { grants } = await admit(services.permissions, credentials, 'read');
    const subject =
      query.entity === undefined
        ? undefined
        : await readSubject(services.catalog, checkEntityRef(query.entity), credentials);
    const inScope = <Answer>(answer: (scope: Scope) => Answer | Promise<Answer>) =>
      readAtOnce(services.db, async tx =>
        answer(await services.loader.load(tx, { subject, cluster: query.cluster, grants })),
      );
    return new Lists(services, credentials, subject, inScope);
  }

  private constructor(
    private readonly services: RouterServices,
    private readonly credentials: BackstageCredentials,
    private readonly subject: Subject | undefined,
    private readonly inScope: <Answer>(
      answer: (scope: Scope) => Answer | Promise<Answer>,
    ) => Promise<Answer>,
  ) {}

  clusters(query: Query) {
    return this.#withPulls(scope => listClusters(scope, query));
  }

  async owners(query: Query<{ file?: string; object?: string; unclaimed?: boolean }>) {
    const entities = query.unclaimed ? await this.#deployables() : undefined;
    return this.#withPulls(scope => listOwners(scope, query, entities));
  }

  objects(query: Query) {
    return this.inScope(scope => listObjects(scope, query));
  }

  /** The render is waited for outside the transaction. */
  async origins(query: Query<{ object: string; path: string }>) {
    const field = await this.inScope(scope => findField(scope, query));
    const steps = await this.services.explainer.explain(field);
    return pageOf(steps, step => [rising(steps.indexOf(step))], query, []);
  }

  files(query: Query<{ search?: string; unread?: boolean }>) {
    return this.inScope(scope => listFiles(scope, query));
  }

  async entities(query: Query<{ pullRequest?: string }>) {
    const { subject } = this;
    const entities = subject
      ? [subject.entity, ...subject.parts].filter(isDeployable)
      : await this.#deployables();
    return this.#withPulls(scope => listEntities(scope, query, entities));
  }

  async apps(query: Query) {
    const entities = await this.#deployables();
    return this.inScope(scope => listApps(scope, query, entities));
  }

  pullRequests(query: Query<{ pullRequest?: string }>) {
    return this.#withPulls(scope => listPullRequests(scope, query));
  }

  async changes({
    pullRequest,
    unapplied,
    unclaimed,
    ...query
  }: Query<{ pullRequest?: string; unapplied?: string; unclaimed?: boolean }>) {
    const isUnapplied = unapplied !== undefined && unapplied !== 'false';
    if ((pullRequest !== undefined) === isUnapplied) {
      throw new InputError('Give either pullRequest or unapplied');
    }
    if (pullRequest === undefined) {
      if (unclaimed) {
        throw new InputError('unclaimed goes with pullRequest only');
      }
      return this.inScope(scope => listUnapplied(scope, query));
    }
    const entities = unclaimed ? await this.#deployables() : undefined;
    return this.#withPulls(scope => listChanges(scope, { ...query, pullRequest }, entities));
  }

  findings(query: Query<{ state?: FindingState[]; manager?: string }>) {
    return this.#withPulls(scope => listFindings(scope, query));
  }

  acceptances(query: Query) {
    return this.inScope(scope => listAcceptances(scope, query));
  }

  /** The history as a file. Unfiltered, it also has that of clusters which are gone. */
  baseline({ entity, cluster }: ListQuery) {
    return this.inScope(async scope =>
      exportBaseline(
        (entity ?? cluster)
          ? await acceptancesIn(scope)
          : (await readHistory(scope.db)).filter(item => holdsFor(scope, 'read', item)),
      ),
    );
  }

  #withPulls<Answer>(answer: (scope: PullRequestScope) => Promise<Answer>) {
    return this.inScope(async scope => answer(await this.services.loader.withPullRequests(scope)));
  }

  #deployables() {
    return readDeployables(this.services.catalog, this.credentials);
  }
}
