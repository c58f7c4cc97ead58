import { parseYaml11 } from '@plumbline/kustomize';
import { isJsonObject, Json, JsonObject, JsonScalar, stringifyJson } from '@plumbline/model';
import { OpaqueValue, Tracked, TrackedObject } from './OpaqueValue';
import { isTrackedObject, mapLeaves, valueAt } from './tracked';

const CIPHERTEXT = 'ENC[AES256_GCM,';
const ENCRYPTED = { secret: true, unknown: 'encrypted with SOPS' };
const DOTENV_MAC = /^sops_mac=ENC\[/m;
/** In an env file, an INI file and a YAML file. `^` and `.` would take U+2028 for the end of a line. */
const METADATA =
  /(?<![^\n])(?:sops_\w+=[^\n]*\n?|\[sops\]\r?\n(?:[^[\n][^\n]*\n?|\n)*|sops:\r?\n(?:[ \t][^\n]*\n?|\r?\n)*)/g;

/** Whether SOPS encrypted some of a value. */
export function isEncrypted(value: Tracked | undefined): value is OpaqueValue {
  return value instanceof OpaqueValue && value.unknown === ENCRYPTED.unknown;
}

/**
 * An object as far as it is known without the key. What SOPS keeps for itself goes, as it does in decryption.
 * Ciphertext stays as the content of an opaque value, so that a new value shows as a change.
 */
export function withoutSops(manifest: JsonObject): TrackedObject {
  const withoutOwnKey = ({ sops: _, ...rest }: JsonObject) => rest;
  const object =
    valueAt(manifest.sops, 'mac') === undefined ? manifest : markValues(withoutOwnKey(manifest));
  const { kind, data } = object as TrackedObject;
  if (kind !== 'Secret' || !isTrackedObject(data)) {
    return object as TrackedObject;
  }
  const isEnvFile = decoded(data.sops_mac).startsWith(CIPHERTEXT);
  const entries = Object.entries(data)
    .filter(([key]) => !isEnvFile || !key.startsWith('sops_'))
    .map(([key, value]) => [key, markEncoded(value)]);
  return { ...(object as TrackedObject), data: Object.fromEntries(entries) };
}

/** A value out of a Secret's data: opaque when it is ciphertext, or a file that holds some. Else it is as it was. */
export function markEncoded(value: Tracked): Tracked {
  const text = decoded(value);
  return text.includes(CIPHERTEXT)
    ? new OpaqueValue(Buffer.from(withoutMetadata(text)).toString('base64'), ENCRYPTED)
    : markCiphertext(value as JsonScalar);
}

/** An env file without the lines that decryption removes. The others keep their numbers. */
export function withoutSopsLines(bytes: Uint8Array): Uint8Array {
  const text = Buffer.from(bytes).toString('latin1');
  return DOTENV_MAC.test(text) ? Buffer.from(text.replace(/^sops_\w+=.*/gm, ''), 'latin1') : bytes;
}

/**
 * The keys of an encrypted YAML or JSON file in a Secret's `data`. Each value is secret, and those that SOPS encrypted are
 * not known. `undefined` for any other value, such as a file that was encrypted as a whole.
 */
export function encryptedDocument(value: Tracked | undefined): TrackedObject | undefined {
  const document = isEncrypted(value) ? parsed(decoded(value.reveal())) : undefined;
  if (!document || Object.keys(document).join() === 'data') {
    return undefined;
  }
  return mapLeaves(document, leaf =>
    leaf === null || isCiphertext(leaf)
      ? markCiphertext(leaf)
      : new OpaqueValue(leaf as JsonScalar, { secret: true }),
  ) as TrackedObject;
}

/** Flux decrypts a patch first. Whether its items with an encrypted name then merge into the others cannot be known. */
function markValues(value: Json): Tracked {
  if (isJsonObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, markValues(item)]));
  }
  if (!Array.isArray(value)) {
    return markCiphertext(value);
  }
  const names = value.flatMap(item => valueAt(item, 'name') ?? []);
  return names.some(isCiphertext) && !names.every(isCiphertext)
    ? new OpaqueValue(value, ENCRYPTED)
    : value.map(markValues);
}

function isCiphertext(leaf: Tracked): leaf is string {
  return typeof leaf === 'string' && leaf.startsWith(CIPHERTEXT);
}

function markCiphertext(leaf: JsonScalar | OpaqueValue): Tracked {
  return isCiphertext(leaf) ? new OpaqueValue(leaf, ENCRYPTED) : leaf;
}

function decoded(value: Tracked | undefined): string {
  return typeof value === 'string' ? Buffer.from(value, 'base64').toString() : '';
}

function parsed(text: string): JsonObject | undefined {
  try {
    const document = parseYaml11(text);
    return isJsonObject(document) ? document : undefined;
  } catch {
    return undefined;
  }
}

/** A new recipient rewrites the metadata alone, and changes nothing in the cluster. */
function withoutMetadata(file: string): string {
  const { sops, ...json } = (file.trimStart().startsWith('{') && parsed(file)) || {};
  return sops === undefined ? file.replace(METADATA, '') : stringifyJson(json);
}
