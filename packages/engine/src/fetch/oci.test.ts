import { hash } from 'node:crypto';
import { fakeServer } from './__testUtils__/fakeServer';
import { pullArtifact } from './oci';

const digestOf = text => `sha256:${hash('sha256', text)}`;
const manifestOf = layer =>
  JSON.stringify({ layers: [{ mediaType: 'tar', digest: digestOf(layer) }] });
const indexOf = (...children) =>
  JSON.stringify({
    manifests: children.map(([text, architecture]) => ({
      digest: digestOf(text),
      platform: architecture && { os: 'linux', architecture },
    })),
  });

const [ARM, AMD] = ['arm', 'amd'].map(manifestOf);

/** Pulls from a registry whose tag `latest` is the first of these manifests. */
function pull(...manifests) {
  const { remotes, asked } = fakeServer({
    '/v2/app/manifests/latest': manifests[0],
    ...Object.fromEntries([
      ...[...manifests, ARM, AMD].map(it => [`/v2/app/manifests/${digestOf(it)}`, it]),
      ...['arm', 'amd'].map(it => [`/v2/app/blobs/${digestOf(it)}`, it]),
    ]),
  });
  return pullArtifact(remotes, { url: 'oci://oci.invalid/app' }).then(it => ({ ...it, asked }));
}

describe('an OCI index', () => {
  it.each([
    ['is for linux/amd64', [indexOf([ARM, 'arm64'], [AMD, 'amd64'])]],
    ['names no platform', [indexOf([AMD], [ARM, 'amd64'])]],
    ['is in another index', [indexOf([indexOf([AMD])]), indexOf([AMD])]],
  ])('gives the first artifact that %s, under its own digest', async (_, manifests) => {
    const { digest, layer, asked } = await pull(...manifests);
    expect([digest, layer.digest]).toEqual([digestOf(manifests[0]), digestOf('amd')]);
    expect(asked[0].accept).toContain('application/vnd.oci.image.index.v1+json');
  });

  it('is refused when it has only other platforms', async () => {
    await expect(pull(indexOf([ARM, 'arm64']))).rejects.toThrow('nothing for linux/amd64');
  });

  it('is not followed without end', async () => {
    const chain = [AMD];
    while (chain.length < 10) {
      chain.unshift(indexOf([chain[0]]));
    }
    await expect(pull(...chain)).rejects.toThrow('indexes within each other');
  });
});
