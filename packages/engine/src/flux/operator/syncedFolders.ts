import { parseYaml11 } from '@plumbline/kustomize';
import { Json } from '@plumbline/model';
import { textAt } from '../../secrets/tracked';
import { treePath } from '../source/Artifact';
import { FLUX_INSTANCE } from './kinds';

/**
 * The folders that the FluxInstances in a file's text sync. The top of a source counts only where that is this very
 * repository, since every repository has that folder.
 */
export function syncedFolders(text: string, isThisRepository: (url: string) => boolean): string[] {
  const documents = text.includes(FLUX_INSTANCE.kind) ? text.split(/^---.*$/m).map(parsed) : [];
  return documents.flatMap(document => {
    const sync = (field: string) => textAt(document, 'spec', 'sync', field);
    const path = textAt(document, 'kind') === FLUX_INSTANCE.kind ? sync('path') : undefined;
    return path !== undefined && (treePath(path) || isThisRepository(sync('url') ?? ''))
      ? [treePath(path)]
      : [];
  });
}

/** What is wrong with a file is reported by the owner that reads it. */
function parsed(document: string): Json {
  try {
    return parseYaml11(document);
  } catch {
    return null;
  }
}
