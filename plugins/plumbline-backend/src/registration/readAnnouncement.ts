import { DEFAULT_NAMESPACE, Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { plumblineAnnotations } from '@plumbline/backstage-plugin-common';
import { entryFolder } from '../config/readCluster';
import { Registration } from '../database/registrations';
import { GitHosts } from '../forges/GitHosts';
import { AdmissionSettings, admitRepository } from './admitRepository';

/** The cluster that an entity asks for, or the annotation that stands in the way. */
type Announcement = { cluster: Registration } | { annotation: string; message: string };

/** No control character, and nothing that git would take for an option. */
const ENTRY = /^(?!-)\P{Cc}{1,512}$/u;
/** The same, and none of git's operators on revisions. */
const BRANCH = /^(?![-/])(?!.*(\.\.|@\{))[^\p{Cc}\s~^:?*[\\]{1,255}$/u;

/** What an entity's annotations ask to register, if anything. */
export function readAnnouncement(
  entity: Entity,
  settings: AdmissionSettings,
  hosts: GitHosts,
): Announcement | undefined {
  const { name, namespace = DEFAULT_NAMESPACE, annotations = {} } = entity.metadata;
  const keys = plumblineAnnotations;
  const [address, entry, branch] = [keys.repository, keys.entry, keys.branch].map(
    key => annotations[key]?.trim() || undefined,
  );
  if (!address) {
    const message = `It is missing, and ${entry ? keys.entry : keys.branch} needs it.`;
    return entry || branch ? { annotation: keys.repository, message } : undefined;
  }
  const admitted = admitRepository(address, settings, hosts);
  if ('refusal' in admitted) {
    return { annotation: keys.repository, message: admitted.refusal };
  }
  const { data: path } = entryFolder.safeParse(entry);
  if (path === undefined || !ENTRY.test(path)) {
    const message = `It ${entry ? '' : 'is missing. It '}must be a folder inside the repository, such as clusters/dev.`;
    return { annotation: keys.entry, message };
  }
  if (branch && !BRANCH.test(branch)) {
    return { annotation: keys.branch, message: 'It must be the name of a branch, such as main.' };
  }
  return {
    cluster: {
      name: `${namespace}.${name}`.toLowerCase(),
      repository: admitted.repository,
      branch,
      path,
      registeredBy: stringifyEntityRef(entity),
    },
  };
}
