import { posix } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import { ProblemError } from '../ProblemError';

const MAX_MIB = 100;
const MAX_FILES = 50_000;

/**
 * The regular files of a `.tar.gz`, by their paths in it. They stay in memory, and links and devices are left out, so
 * that no archive reaches outside itself.
 */
export async function unpack(archive: Uint8Array): Promise<Map<string, Buffer>> {
  try {
    return await filesIn(await promisify(gunzip)(archive, { maxOutputLength: MAX_MIB * 2 ** 20 }));
  } catch (error) {
    if (error instanceof ProblemError) {
      throw error;
    }
    const { code, message } = error as NodeJS.ErrnoException;
    throw code === 'ERR_BUFFER_TOO_LARGE'
      ? new ProblemError('limit-exceeded', `An archive may unpack to ${MAX_MIB} MiB.`)
      : new ProblemError('invalid-archive', `The archive is no .tar.gz: ${message}.`);
  }
}

async function filesIn(tar: Buffer): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  const entries = extract();
  entries.end(tar);
  for await (const entry of entries) {
    const path = safePath(entry.header.name);
    const chunks: Uint8Array[] = [];
    for await (const chunk of entry) {
      chunks.push(chunk as Uint8Array);
    }
    if (entry.header.type === 'file') {
      files.set(path, Buffer.concat(chunks));
    }
    if (files.size > MAX_FILES) {
      throw new ProblemError('limit-exceeded', `An archive may hold ${MAX_FILES} files.`);
    }
  }
  return files;
}

function safePath(name: string): string {
  // Helm reads a backslash as a separator, for charts that were packed on Windows.
  const path = posix.normalize(name.replaceAll('\\', '/'));
  if (/^(\/|\.\.(\/|$))/.test(path)) {
    throw new ProblemError(
      'invalid-archive',
      `The archive names ${JSON.stringify(name)}, which is outside it. Pack it again with relative paths.`,
    );
  }
  return path;
}
