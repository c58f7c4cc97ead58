import { TestRepository } from '@plumbline/sandbox';
import { Session } from '../session/Session';
import { runVerify } from './verify';

jest.setTimeout(60_000);

async function verify(spec, limit, files = {}) {
  const repository = new TestRepository({
    'clusters/prod/apps.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  path: apps
  sourceRef: {kind: GitRepository, name: flux-system}
  postBuild: {substituteFrom: [{kind: Secret, name: elsewhere}]}
`,
    'apps/kustomization.yaml': 'resources: [a.yaml]',
    'apps/a.yaml': `apiVersion: x/v1\nkind: Widget\nmetadata: {name: a, namespace: shop}\nspec: ${spec}`,
    ...files,
  });
  try {
    const session = await Session.open({ repo: repository.path, limit });
    return (await runVerify(session, { limit })).result;
  } finally {
    repository.remove();
  }
}

describe('plumbline verify', () => {
  it.each([
    '{image: "nginx:${VERSION}", short: "a:${SHA:0:7}"}',
    '{"${A}": a, "${B:=b}": b, c: "${C}"}',
  ])('passes over variables from a Secret that is not in Git, in %s', async spec => {
    expect(await verify(spec)).toMatchObject({ compared: 2, mismatches: [] });
  });

  it('passes over the lines that SOPS keeps in two env files of one Secret', async () => {
    const encrypted = key =>
      `${key}=ENC[AES256_GCM,data:YQ==]\nsops_mac=ENC[AES256_GCM,data:Yg==]\n`;
    const result = await verify('{}', undefined, {
      'apps/kustomization.yaml': `secretGenerator:
  - {name: hashed, namespace: shop, envs: [a.env, b.env]}
  - {name: plain, namespace: shop, envs: [a.env], options: {disableNameSuffixHash: true}}`,
      'apps/a.env': encrypted('A'),
      'apps/b.env': encrypted('B'),
    });
    expect(result).toMatchObject({ compared: 2, mismatches: [], problems: [] });
  });

  it('builds, and reads the tools, within a limit that was raised', async () => {
    const deep = `${'{a: '.repeat(220)}1${'}'.repeat(220)}`;
    expect(await verify(deep, { depth: 300 })).toMatchObject({ compared: 2, mismatches: [] });
  });
});
