import { ControlPlane } from '../cluster/ControlPlane';

const inShop =
  (cluster: ControlPlane) =>
  (...args: string[]) =>
    cluster.kubectl('--namespace=shop', ...args);

/** What people do during an incident, and forget to undo. */
export async function changeByHand(clusters: { prod: ControlPlane; staging: ControlPlane }) {
  const prod = inShop(clusters.prod);
  // Flux removes what kubectl adds under its own name, and leaves what other writers add.
  await prod(
    'label',
    'deployment/cart',
    'deployment/checkout',
    'incident=inc-1042',
    '--field-manager=on-call-bot',
  );
  await prod('set', 'env', 'deployment/cart', 'DEBUG=1');
  await prod('rollout', 'restart', 'deployment/cart');
  await prod('set', 'env', 'deployment/search', 'LOG_LEVEL=trace');

  // Its name ends in the generator's hash.
  const configMaps = (await prod('get', 'configmaps', '--output=name')).split('\n');
  const settings = configMaps.filter(name => name.startsWith('configmap/cart-settings-'));
  await prod('patch', ...settings, '--patch={"data":{"MODE":"test"}}');

  await prod(
    'patch',
    'secret/checkout-payments',
    '--patch={"stringData":{"API_KEY":"not-a-real-key-3"}}',
  );

  const staging = inShop(clusters.staging);
  await staging(
    'patch',
    'kustomization/checkout',
    '--type=merge',
    '--patch={"spec":{"suspend":true}}',
  );
}
