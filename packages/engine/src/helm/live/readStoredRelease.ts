import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { JsonObject, parseJson, stringifyJson } from '@plumbline/model';
import * as z from 'zod/mini';
import { Cluster } from '../../cluster/Cluster';
import { asFailure, ReadFailure } from '../../cluster/ReadFailure';
import { textAt } from '../../secrets/tracked';
import { LiveRelease, ReleaseSnapshot } from './LiveRelease';

const MAX_BYTES = 64 * 2 ** 20;

const map = z.nullish(z.record(z.string(), z.unknown()));
const files = z.nullish(z.array(z.object({ name: z.string(), data: z.nullish(z.string()) })));
const record = z.object({
  manifest: z.optional(z.string()),
  config: map,
  chart: z.object({ metadata: map, values: map, templates: files, files }),
});

/** A release as helm recorded it. Its manifest and its values hold secrets in clear. */
export interface StoredRelease {
  manifest: string;
  values: JsonObject;
  /** The chart's templates, defaults and metadata. helm keeps no subchart. */
  chartText: string;
  /** The files of the chart's `crds` folder. */
  crds: string[];
}

/** Gives nothing where the Secret may not be read, is not there or makes no sense: a render then stands in for it. */
export async function readStoredRelease(
  cluster: Cluster,
  { metadata, spec, status }: LiveRelease,
  { name, version }: ReleaseSnapshot,
): Promise<StoredRelease | undefined> {
  const namespace = status?.storageNamespace ?? spec.storageNamespace ?? metadata.namespace ?? '';
  const secret = await cluster
    .resource({ group: '', version: 'v1', kind: 'Secret' })
    .then(resource => cluster.get(resource, namespace, `sh.helm.release.v1.${name}.v${version}`))
    .catch(asFailure);
  const encoded = secret instanceof ReadFailure ? undefined : textAt(secret, 'data', 'release');
  return encoded ? decode(encoded).catch(() => undefined) : undefined;
}

async function decode(encoded: string): Promise<StoredRelease> {
  const textOf = (base64?: string | null) => Buffer.from(base64 ?? '', 'base64').toString();
  const packed = Buffer.from(textOf(encoded), 'base64');
  const json = await promisify(gunzip)(packed, { maxOutputLength: MAX_BYTES });
  const { manifest = '', config, chart } = record.parse(parseJson(json.toString()));
  const templates = (chart.templates ?? []).map(file => textOf(file.data));
  const described = stringifyJson([chart.metadata ?? {}, chart.values ?? {}] as JsonObject[]);
  return {
    manifest,
    values: (config ?? {}) as JsonObject,
    chartText: [described, ...templates].join('\n'),
    crds: (chart.files ?? [])
      .filter(file => /^crds\/.*\.(?:ya?ml|json)$/i.test(file.name))
      .map(file => textOf(file.data)),
  };
}
