import { JsonObject } from '@plumbline/model';
import { RenderedObject } from '../../render/types';
import { isTrackedObject, valueAt } from '../../secrets/tracked';
import { assign } from '../values/assign';

const FOUND = Buffer.from('found in a cluster').toString('base64');
const MAX_KEYS = 1000;
const QUOTED_WORD = /(?<=")[\w./-]{1,80}(?=")/g;
const FIELDS = /\.(data|spec|status|metadata)(\.\w+)+/g;

/**
 * One object that can answer for anything that `lookup` seeks. It has every field that the templates with a lookup name,
 * and every key of the chart's own Secrets and ConfigMaps, since a chart mostly looks for what it made last time.
 */
export function lookupAnswer(templates: string[], made: readonly RenderedObject[]): JsonObject {
  const text = templates.join('\n');
  const ownKeys = made
    .flatMap(({ manifest }) => ['data', 'stringData'].map(map => valueAt(manifest, map)))
    .flatMap(map => (isTrackedObject(map) ? Object.keys(map) : []))
    .filter(key => /^[\w.-]+$/.test(key));
  const words = [...new Set([...ownKeys, ...(text.match(QUOTED_WORD) ?? [])])].slice(0, MAX_KEYS);
  const anyKey = () => Object.fromEntries(words.map(word => [word, FOUND]));
  const metadata = { name: 'found', namespace: 'found', labels: {}, annotations: anyKey() };
  const object: JsonObject = { metadata, data: anyKey(), spec: {}, status: {} };
  const ways = [...new Set(text.match(FIELDS))].map(way => way.slice(1).split('.'));
  for (const way of ways.sort((a, b) => b.length - a.length).slice(0, MAX_KEYS)) {
    if (valueAt(object, ...way) === undefined) {
      assign(object, way, FOUND);
    }
  }
  object.spec = { ...anyKey(), ...(object.spec as JsonObject) };
  return { ...object, items: [object] };
}
