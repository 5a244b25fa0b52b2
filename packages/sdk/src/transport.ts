export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
  signal: AbortSignal;
}

/** The body can be read once, in either form. */
export interface Incoming {
  status: number;
  text(): AsyncIterable<string>;
  bytes(): AsyncIterable<Uint8Array>;
}

/** Carries one request. It never follows a redirect, which would hand the token to another address. */
export type Transport = (url: string, request: Outgoing) => Promise<Incoming>;

async function* chunksOf<Chunk>(body: ReadableStream<Chunk> | null | undefined): AsyncGenerator<Chunk> {
  // Not every browser can iterate over a stream.
  const reader = body?.getReader();
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) yield read.value;
}

function overFetch(send: typeof fetch): Transport {
  return async (url, request) => {
    const { status, body } = await send(url, { ...request, redirect: 'manual' });
    return { status, text: () => chunksOf(body?.pipeThrough(new TextDecoderStream())), bytes: () => chunksOf(body) };
  };
}

function overNode(http: Pick<typeof import('node:http'), 'request'>): Transport {
  return (url, { body, ...options }) =>
    new Promise((resolve, reject) => {
      http
        .request(url, options, (response) => {
          resolve({
            status: response.statusCode ?? 0,
            text: () => response.setEncoding('utf8'),
            bytes: () => response,
          });
        })
        .on('error', reject)
        .end(body);
    });
}

/**
 * Node's own client is preferred where it exists: its `fetch` takes longer to load than all the rest of a short
 * command, and is slower for each request. Asking `process` for the module keeps it out of a browser's bundle.
 */
export function chooseTransport(url: string, givenFetch: typeof fetch | undefined): Transport {
  if (givenFetch || !globalThis.process?.getBuiltinModule) return overFetch(givenFetch ?? fetch);
  return overNode(
    url.startsWith('https:') ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http'),
  );
}
