import { Readable } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import { FetchFailure } from './FetchFailure';

/** The body of an answer. It fails as soon as that is known to be too large. */
export async function* atMost(
  bytes: number,
  { body, headers }: Response,
): AsyncIterable<Uint8Array> {
  const announced = Number(headers.get('content-length'));
  let read = 0;
  for await (const chunk of body ? Readable.fromWeb(body as ReadableStream) : []) {
    read += chunk.length;
    if (Math.max(read, announced) > bytes) {
      throw new FetchFailure(`it is larger than ${bytes} bytes`);
    }
    yield chunk;
  }
}
