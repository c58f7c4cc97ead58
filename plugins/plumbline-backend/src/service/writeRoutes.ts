import { NotAllowedError, NotFoundError, toError } from '@backstage/errors';
import { JsonObject } from '@backstage/types';
import { Request, RequestHandler, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { acceptFindings } from '../baseline/acceptFindings';
import { checkExpiry, checkReason } from '../baseline/checkInput';
import { Editor } from '../baseline/Editor';
import { importBaseline } from '../baseline/importBaseline';
import { revokeAcceptances } from '../baseline/revokeAcceptances';
import { readAtOnce } from '../database/queries';
import { admit, Caller, Grants } from '../permissions/Caller';
import { anywhereIn } from '../permissions/places';
import { readClusters } from '../registration/readClusters';
import { holdsFor } from '../views/holdsFor';
import { RouterServices } from './RouterServices';

/** The routes that change the baseline or ask for a scan. Their bodies have been checked against the OpenAPI document. */
export function writeRoutes(services: RouterServices): Router {
  const { auditor, db, httpAuth, loader, permissions, scanner, settings } = services;
  const connected = settings.clusters.filter(c => c.connection).map(({ name }) => name);
  const url = `${settings.appUrl}/gitops/baseline`;

  async function callerOf(request: Request, needed: keyof Grants): Promise<Caller> {
    const credentials = await httpAuth.credentials(request, { allow: ['user', 'service'] });
    return admit(permissions, credentials, needed);
  }

  async function editorOf({ actor, grants }: Caller): Promise<Editor> {
    const { ownerOf } = await readAtOnce(db, tx => loader.load(tx));
    return { actor, may: (permission, item) => holdsFor({ grants, ownerOf }, permission, item) };
  }

  /** The auditor hears of refusals too. What it is told holds no value from a cluster. */
  function changeBaseline(
    actionType: string,
    change: (
      request: Request,
      caller: Caller,
    ) => Promise<{ asked: JsonObject; answer: JsonObject }>,
  ): RequestHandler {
    return async (request, response) => {
      const event = await auditor.createEvent({
        eventId: 'baseline-mutate',
        severityLevel: 'medium',
        request,
        meta: { actionType },
      });
      try {
        const { asked, answer } = await change(request, await callerOf(request, 'accept'));
        await event.success({ meta: { ...asked, ...answer } });
        response.json({ ...answer, url });
      } catch (error) {
        await event.fail({ error: toError(error) });
        throw error;
      }
    };
  }

  return PromiseRouter()
    .post(
      '/baseline',
      changeBaseline('import', async ({ query, body }, { actor, grants }) => {
        // A file says itself which Kustomization an entry belongs to, so no condition can be judged by it.
        if (grants.accept.conditions || grants.read.conditions || grants.read.isDenied) {
          throw new NotAllowedError(
            'An import needs the permissions plumbline.read and plumbline.accept without conditions.',
          );
        }
        const asked: { dryRun?: boolean } = { ...query };
        const options = { ...asked, actor, clusters: settings.clusters.map(({ name }) => name) };
        return {
          asked,
          answer: await importBaseline(db, typeof body === 'string' ? body : '', options),
        };
      }),
    )
    .post(
      '/acceptances',
      changeBaseline('accept', async ({ body }, caller) => {
        const asked = {
          ...body,
          reason: checkReason(body.reason),
          expiresAt: checkExpiry(body.expiresAt),
        };
        return {
          asked,
          answer: await acceptFindings(db, asked, await editorOf(caller), connected),
        };
      }),
    )
    .post(
      '/revocations',
      changeBaseline('revoke', async ({ body }, caller) => {
        const asked = { ...body, reason: checkReason(body.reason) };
        return { asked, answer: await revokeAcceptances(db, asked, await editorOf(caller)) };
      }),
    )
    .post('/scans', async (request, response) => {
      const { grants } = await callerOf(request, 'scan');
      const { cluster }: { cluster: string } = request.body;
      if (!grants.scan.mayAllow(anywhereIn(cluster))) {
        throw new NotAllowedError(`You lack the permission plumbline.scan in ${cluster}.`);
      }
      if (!(await readClusters(db, settings)).some(({ name }) => name === cluster)) {
        throw new NotFoundError(`No cluster is named ${cluster}.`);
      }
      await scanner.request(cluster);
      response.status(202).json({});
    });
}
