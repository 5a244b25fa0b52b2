import { once } from 'node:events';
import { PassThrough, type Readable } from 'node:stream';
import type { Store } from './store.ts';

/** An object's bytes in order, no faster than they are read. It resolves once the store has begun to answer. */
export function streamObject(store: Store, key: string): Promise<Readable> {
  const [stream, reader] = [new PassThrough(), new AbortController()];
  stream.once('close', () => reader.abort());
  let sent = 0;
  return new Promise((resolve, reject) => {
    const pass = async (chunk: Uint8Array, offset: number) => {
      // A range that was tried again begins with bytes that have gone out already.
      const fresh = Buffer.from(chunk.subarray(sent - offset));
      sent += fresh.length;
      resolve(stream);
      if (!stream.write(fresh)) await once(stream, 'drain', { signal: reader.signal });
    };
    store.get(key, pass, reader.signal, { inOrder: true }).then(
      () => resolve(stream.end()),
      (error) => {
        reject(error);
        stream.destroy(sent > 0 ? error : undefined);
      },
    );
  });
}
