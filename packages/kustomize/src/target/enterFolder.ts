import { BuildError } from '../BuildError';
import { Kustomization, loadKustomization } from '../config/loadKustomization';
import { at } from '../config/Place';
import { readSettingsFile } from '../config/readSettingsFile';
import { readOpenApi } from '../schema/Schema';
import { parseRepositoryAddress } from '../session/remote';
import { Session } from '../session/Session';

/** The version of Kubernetes whose schema kustomize has built in. */
const BUILT_IN_VERSION = 'v1.21.2';

/** A kustomization that a build has entered, and the address by which it did, if it is a remote base. */
export interface Visit {
  directory: string;
  address?: string;
}

/** Loads a base or a component that the last folder of `chain` names. */
export function enterFolder(
  session: Session,
  chain: readonly Visit[],
  reference: string,
  role: 'base' | 'component',
): Kustomization {
  const { files, budget } = session;
  if (reference === '') {
    throw new BuildError('invalid-kustomization', 'An entry is empty. Remove it.');
  }
  const isRemote = parseRepositoryAddress(reference) !== undefined;
  if (isRemote && chain.some(({ address }) => address?.startsWith(reference))) {
    const message =
      'kustomize takes it for a cycle when the address of a remote base begins that of one that led to it. Remove the entry, or give it a ref.';
    throw new BuildError('cycle', message);
  }
  const directory = files.directory(
    chain[chain.length - 1].directory,
    reference,
    role === 'base' ? 'file or folder' : 'folder',
  );
  if (!isRemote) {
    // Each remote base is a clone of its own, so the folders before it are not in the way.
    const clone = chain.findLastIndex(({ address }) => address);
    const folders = chain.slice(Math.max(clone, 0)).map(visit => visit.directory);
    refuseCycle(session, folders, directory);
  }
  budget.check('depth', chain.length);
  budget.spend('kustomizations', 1);
  const kustomization = loadKustomization(session, directory);
  if (kustomization.isComponent !== (role === 'component')) {
    const message =
      role === 'base'
        ? `${reference} is a Component. List it under components.`
        : `${reference} is no Component. List it under resources, or give it kind: Component.`;
    throw new BuildError('invalid-kustomization', message);
  }
  chooseSchema(session, kustomization);
  return kustomization;
}

function refuseCycle({ files }: Session, chain: string[], directory: string): void {
  const start = chain.findIndex(
    outer => directory === '' || `${outer}/`.startsWith(`${directory}/`),
  );
  if (start >= 0) {
    const names = [...chain.slice(start), directory].map(folder => files.display(folder) || '.');
    const message =
      chain[start] === directory
        ? `These kustomizations include each other: ${names.join(' > ')}. Remove one of the entries.`
        : `kustomize takes it for a cycle when a kustomization includes a folder above one that led to it: ${names.join(' > ')}. Move the base into a folder of its own.`;
    throw new BuildError('cycle', message);
  }
}

/** Heeds a kustomization's `openapi`, unless an earlier one of the build has one. */
export function chooseSchema(
  session: Session,
  { settings, place, directory }: Kustomization,
): void {
  const { path, version } = settings.openapi ?? {};
  at(place.at('openapi'), () => {
    const file = path === undefined ? undefined : session.files.file(directory, path);
    if (session.schemas.isChosen || (!file && !version)) {
      return;
    }
    if (file ? version !== undefined : version !== BUILT_IN_VERSION) {
      const message = `openapi takes either a path, or the version ${BUILT_IN_VERSION}.`;
      throw new BuildError('invalid-kustomization', message);
    }
    session.schemas.choose(file && readOpenApi(readSettingsFile(session, file).value));
  });
}
