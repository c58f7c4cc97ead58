import { X509Certificate } from 'node:crypto';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { valueAt } from '../../secrets/tracked';

const CONVERSION_CA = ['spec', 'conversion', 'webhook', 'clientConfig', 'caBundle'];

/** A rendered object, less what Flux removes before it applies. */
export function asApplied(manifest: TrackedObject): TrackedObject {
  const bundle = valueAt(manifest, ...CONVERSION_CA);
  if (manifest.kind === 'CustomResourceDefinition' && typeof bundle === 'string') {
    // Operators ship a placeholder here, which the server would refuse.
    return isCertificate(bundle) ? manifest : without(manifest, CONVERSION_CA);
  }
  return manifest;
}

function isCertificate(base64: string): boolean {
  try {
    return Boolean(new X509Certificate(Buffer.from(base64, 'base64')));
  } catch {
    return false;
  }
}

function without(map: TrackedObject, [key, ...below]: string[]): TrackedObject {
  const { [key]: child, ...rest } = map;
  return below.length > 0 ? { ...rest, [key]: without(child as TrackedObject, below) } : rest;
}
