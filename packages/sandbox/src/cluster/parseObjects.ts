import { parseAllDocuments } from 'yaml';
import { KubernetesObject } from './Kubectl';

/** The objects in what flux printed. Go quotes by YAML 1.1, and never prints a bare timestamp. */
export function parseObjects(text: string): KubernetesObject[] {
  return parseAllDocuments(text, { version: '1.1' })
    .map(document => document.toJS())
    .filter(Boolean);
}
