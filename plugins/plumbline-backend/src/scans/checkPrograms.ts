import { LoggerService } from '@backstage/backend-plugin-api';
import { findHelm } from '../worker/findHelm';
import { requireGit } from './requireGit';

/** Logs what the backend's image lacks. It does not fail, since that would stop the other plugins too. */
export async function checkPrograms(logger: LoggerService): Promise<void> {
  await requireGit().catch(error => logger.error(`Nothing can be scanned: ${error.message}`));
  if (!findHelm()) {
    logger.warn(
      "helm is not on PATH, so no chart is expanded. Install it in the backend's image if you deploy HelmReleases.",
    );
  }
}
