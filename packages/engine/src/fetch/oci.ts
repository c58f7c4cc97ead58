import { RE2JS } from 're2js';
import * as z from 'zod/mini';
import { ExternalError } from '../ExternalError';
import { ProblemError } from '../ProblemError';
import { Download } from './Fetcher';
import { Remotes } from './Remotes';
import { newestMatching } from './versions';

const ADDRESS = /^oci:\/\/([a-z\d.-]+(?::\d+)?)((?:\/+[a-z\d][\w.-]*)+)\/*$/i;
const TAG = /^\w[\w.-]{0,127}$/;
const DIGEST = /^sha256:[\da-f]{64}$/;
const MAX_PAGES = 200;
const MAX_INDEXES = 5;
const MANIFEST_TYPES = [
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.v2+json',
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
].join(', ');

/** The media type of the layer that holds a chart. */
export const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';

const tagList = z.object({ tags: z.nullish(z.array(z.string())) });
const descriptor = z.object({ digest: z.string().check(z.regex(DIGEST)) });
const layerShape = z.extend(descriptor, { mediaType: z.string() });
const childShape = z.extend(descriptor, {
  platform: z.nullish(z.partial(z.object({ os: z.string(), architecture: z.string() }))),
});
const manifestOrIndex = z.union([
  z.object({ layers: z.array(layerShape) }),
  z.object({ manifests: z.array(childShape) }),
]);

/** One repository of a registry, at an `oci://host/path` address. */
export function ociRepository(remotes: Remotes, address: string, { insecure = false } = {}) {
  const root = apiRootOf(address, insecure);
  const read = async <Shape>(shape: z.ZodMiniType<Shape>, url: string, more = {}) => {
    const request = { url, registry: true, ...more };
    const download = await remotes.download(request);
    const text = String(await remotes.read(request));
    try {
      return { ...download, content: shape.parse(JSON.parse(text)) };
    } catch {
      throw new ExternalError('fetch-failed', `${url} does not answer as an OCI registry does.`);
    }
  };
  const readManifest = (reference: string) =>
    read(manifestOrIndex, `${root}/manifests/${reference}`, {
      accept: MANIFEST_TYPES,
      ...(DIGEST.test(reference) && { digest: reference }),
    });
  return {
    async tags(): Promise<string[]> {
      const pages: string[][] = [];
      for (let url: string | undefined = `${root}/tags/list?n=1000`; url;) {
        if (pages.length === MAX_PAGES) {
          throw new ExternalError(
            'fetch-failed',
            `${address} has over ${MAX_PAGES} pages of tags.`,
          );
        }
        const page: { content: z.infer<typeof tagList>; next?: string } = await read(tagList, url);
        pages.push(page.content.tags ?? []);
        url = page.content.tags?.length ? page.next : undefined;
      }
      return pages.flat();
    },

    /** The layers of an artifact. Where the reference leads to an index, `digest` is that of the index. */
    async manifest(reference: string) {
      if (!DIGEST.test(reference) && !TAG.test(reference)) {
        throw new ProblemError('invalid-spec', `"${reference}" is no OCI tag or sha256 digest.`);
      }
      const { digest, content: top } = await readManifest(reference);
      let content = top;
      for (let indexes = 0; 'manifests' in content; indexes++) {
        const child = content.manifests.find(isForFlux);
        if (!child || indexes === MAX_INDEXES) {
          const fault = child
            ? `over ${MAX_INDEXES} indexes within each other`
            : 'nothing for linux/amd64';
          throw new ExternalError('fetch-failed', `${address} has ${fault} at ${reference}.`);
        }
        ({ content } = await readManifest(child.digest));
      }
      return { digest, layers: content.layers };
    },

    blob(digest: string): Promise<Download> {
      return remotes.download({ url: `${root}/blobs/${digest}`, registry: true, digest });
    },
  };
}

/** source-controller asks for this platform, whichever it runs on. */
function isForFlux({ platform }: z.infer<typeof childShape>): boolean {
  return !platform || (platform.os === 'linux' && platform.architecture === 'amd64');
}

function apiRootOf(address: string, insecure: boolean): string {
  const [, host, written] = ADDRESS.exec(address) ?? [];
  if (!host) {
    throw new ProblemError(
      'invalid-spec',
      'An OCI address is written oci://HOST/PATH, without a tag or a digest.',
    );
  }
  const path = written.replace(/\/+/g, '/');
  if (/^(index\.)?docker\.io$/i.test(host)) {
    const official = path.lastIndexOf('/') === 0 ? '/library' : '';
    return `https://registry-1.docker.io/v2${official}${path}`;
  }
  return `${insecure ? 'http' : 'https'}://${host}/v2${path}`;
}

/** The fields of an OCIRepository that choose its artifact. */
interface OciSpec {
  url: string;
  insecure?: boolean;
  ref?: { digest?: string; semver?: string; semverFilter?: string; tag?: string };
  layerSelector?: { mediaType?: string };
}

/** What source-controller pulls for an OCIRepository. `digest` is that of its revision. */
export async function pullArtifact(remotes: Remotes, spec: OciSpec) {
  const { url, ref = {}, layerSelector: { mediaType = '' } = {} } = spec;
  const repository = ociRepository(remotes, url, spec);
  const followed = async () =>
    ref.semver ? newestTag(await repository.tags(), spec) : ref.tag || 'latest';
  const tag = ref.digest ? undefined : await followed();
  const { digest, layers } = await repository.manifest(tag ?? ref.digest!);
  const layer = layers.find(it => !mediaType || it.mediaType === mediaType);
  if (!layer) {
    throw new ProblemError(
      'invalid-source',
      `${url} has no layer${mediaType && ` of the type ${mediaType}. Correct spec.layerSelector`}.`,
    );
  }
  const download = await repository.blob(layer.digest);
  return { digest, tag, layer: { ...download, mediaType: layer.mediaType } };
}

function newestTag(tags: string[], { url, ref = {}, layerSelector }: OciSpec): string {
  const { semver = '', semverFilter = '' } = ref;
  const filter = filterOf(semverFilter);
  // A tag cannot hold a plus, so Helm writes an underscore.
  const isChart = layerSelector?.mediaType === CHART_LAYER;
  const versions = tags
    .filter(tag => filter.matcher(tag).find())
    .map(tag => (isChart ? tag.replaceAll('_', '+') : tag));
  const newest = newestMatching(versions, semver, { strict: true });
  if (newest === undefined) {
    throw new ProblemError(
      'invalid-source',
      `No tag of ${url} is in the range "${semver}". Correct spec.ref.semver.`,
    );
  }
  return newest.replaceAll('+', '_');
}

function filterOf(pattern: string): RE2JS {
  try {
    return RE2JS.compile(pattern);
  } catch {
    throw new ProblemError('invalid-spec', 'spec.ref.semverFilter is no regular expression.');
  }
}
