import { parseYaml11 } from '@plumbline/kustomize';
import { isJsonObject, Json } from '@plumbline/model';
import { ExternalError } from '../../ExternalError';

const LIMITS = { depth: 100, values: 50_000_000 };

/** One version of a chart in a repository. */
export type IndexEntry = { version: string; url: string; digest?: string };

/** The versions of each chart, the last published first. */
export type ChartIndex = Map<string, IndexEntry[]>;

/** What we need of an `index.yaml`, which may be JSON too. */
export function readIndex(text: string): ChartIndex {
  const index = parsed(text);
  if (!isJsonObject(index) || !index.apiVersion) {
    throw new ExternalError(
      'fetch-failed',
      "The Helm repository's index.yaml is no index of charts. Correct its URL.",
    );
  }
  const charts = Object.entries(isJsonObject(index.entries) ? index.entries : {});
  // A slice of a string would keep the whole text in memory.
  return structuredClone(new Map(charts.map(([name, list]) => [name, versionsIn(list)])));
}

function parsed(text: string): Json {
  try {
    return /^\s*\{/.test(text) ? JSON.parse(text) : parseYaml11(text, LIMITS);
  } catch {
    return null;
  }
}

function versionsIn(list: Json): IndexEntry[] {
  const createdAt = ({ created }: { created?: Json }) => Date.parse(String(created)) || 0;
  return (Array.isArray(list) ? list.filter(isJsonObject) : [])
    .sort((a, b) => createdAt(b) - createdAt(a))
    .flatMap(({ version, urls, digest }) => {
      const url = Array.isArray(urls) ? urls.at(0) : undefined;
      const hex = /^(?:sha256:)?([\da-f]{64})$/.exec(String(digest))?.[1];
      return typeof url === 'string'
        ? { version: String(version), url, digest: hex && `sha256:${hex}` }
        : [];
    });
}
