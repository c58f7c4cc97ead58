import { objectKey } from '@plumbline/model';
import { placeOf } from './places';

const ref = (group, kind, name) => ({ cluster: 'prod', group, kind, namespace: 'shop', name });
const kustomization = name => ref('kustomize.toolkit.fluxcd.io', 'Kustomization', name);
const release = ref('helm.toolkit.fluxcd.io', 'HelmRelease', 'cart');

const deployersUnder = parent => {
  const owners = new Map([
    [objectKey(release), { parent }],
    [objectKey(parent), {}],
  ]);
  const object = ref('apps', 'Deployment', 'web');
  return placeOf({ owner: release, object }, owner => owners.get(objectKey(owner))).owners;
};

describe("a chart's object", () => {
  it('is deployed by the Kustomization of its release, even one of the same name', () => {
    expect(deployersUnder(kustomization('cart'))).toEqual(['shop/cart']);
  });

  it('is not deployed by a Kustomization that its release is only named after', () => {
    expect(deployersUnder(kustomization('vault'))).toEqual(['shop/vault']);
  });
});
