import { readingFrom, Source, unlessRefused } from '../BuildError';
import { File } from '../session/Files';
import { evidentKindOf, isWebAddress, parseRepositoryAddress } from '../session/remote';
import { Scope, Session } from '../session/Session';
import { ParsedObjects, parseObjects, parseObjectsFile } from './parseObjects';
import { Resource } from './Resource';

/** The objects or merge patches in a file. */
export function loadObjects(session: Session, file: File): Resource[] {
  const parsed = session.files.parse(file, 'objects', bytes =>
    parseObjectsFile(bytes, session.limits),
  );
  return adopt(session, parsed, file.source);
}

/** The objects of an entry of `resources`, unless it is a base. A web address that gives no objects is a repository. */
export function loadResourceFile(
  { session, directory }: Scope,
  reference: string,
): Resource[] | undefined {
  const load = () => {
    const file = session.files.findFile(directory, reference);
    return file && loadObjects(session, file);
  };
  if (!isWebAddress(reference)) {
    return load();
  }
  switch (parseRepositoryAddress(reference) ? evidentKindOf(reference) : 'file') {
    case 'file':
      return loadObjects(session, session.files.file(directory, reference));
    case 'repository':
      return undefined;
    default:
      return unlessRefused(load);
  }
}

/** The objects or merge patches in text that is written inside a kustomization. */
export function loadInlineObjects(session: Session, text: string, source: Source): Resource[] {
  const parsed = readingFrom(source, () => parseObjects(text, session.limits));
  return adopt(session, parsed, source);
}

function adopt(session: Session, { roots, size, dropped }: ParsedObjects, source: Source) {
  for (const { line, message } of dropped) {
    session.warn('content-dropped', message, source(line));
  }
  session.budget.spend('values', size);
  session.budget.spend('objects', roots.length);
  return roots.map(root => Resource.read(root, source, session));
}
