import { Gvk, sameGvk } from '../resources/ids';

const FIRST = `Namespace ResourceQuota StorageClass CustomResourceDefinition ServiceAccount
  PodSecurityPolicy Role ClusterRole RoleBinding ClusterRoleBinding ConfigMap Secret Endpoints Service
  LimitRange PriorityClass PersistentVolume PersistentVolumeClaim Deployment StatefulSet CronJob
  PodDisruptionBudget`.split(/\s+/);
const LAST = ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'];

/** Compares strings by code unit, whatever the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Orders kinds: those named `first`, all others by group, version and kind, and those named `last`. */
export function kindOrder(first = FIRST, last = LAST): (a: Gvk, b: Gvk) => number {
  const ranks = new Map([
    ...first.map((kind, index) => [kind, index - first.length] as const),
    ...last.map((kind, index) => [kind, index + 1] as const),
  ]);
  const spell = ({ group, version, kind }: Gvk) =>
    `${group || '~G'}_${version || '~V'}_${kind || '~K'}`;
  return (a, b) =>
    sameGvk(a, b)
      ? 0
      : (ranks.get(a.kind) ?? 0) - (ranks.get(b.kind) ?? 0) || compareText(spell(a), spell(b));
}
