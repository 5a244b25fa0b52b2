import type { JobStatus } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { checkItemCount } from '@spotbatch/protocol/json';
import { type Connection, isTransient } from './connection.ts';
import type { Encoder } from './encoder.ts';
import { randomName } from './random-name.ts';
import { route } from './route.ts';
import type { Items, Spec } from './task-map.ts';

export const CHUNK_CHARACTERS = 1024 * 1024;
const CHUNK_ITEMS = 50_000;
const DISCARD_TIMEOUT_MS = 5000;

interface Chunk {
  offset: number;
  lines: string[];
  isLast: boolean;
}

/** What a client brings to every submit. */
export interface Submitter {
  connection: Connection;
  encoder: Encoder;
}

interface Submitting {
  connection: Connection;
  /** The spec without its items. */
  fields: Omit<Spec, 'items'> & { id: string };
  signal: AbortSignal | undefined;
}

function isItems(items: unknown): items is Items<unknown> {
  return typeof items === 'object' && items !== null && (Symbol.iterator in items || Symbol.asyncIterator in items);
}

/** Encodes items into chunks of a bounded size. Only the last chunk can be empty. */
async function* chunksOf(items: Items<unknown>, encoder: Encoder): AsyncGenerator<Chunk, undefined> {
  let offset = 0;
  let lines: string[] = [];
  let characters = 0;
  const fills = (item: unknown): boolean => {
    const line = encoder.item(item, offset + lines.length);
    characters += line.length + 1;
    return lines.push(line) === CHUNK_ITEMS || characters >= CHUNK_CHARACTERS;
  };
  const take = (isLast: boolean): Chunk => {
    const chunk = { offset, lines, isLast };
    offset += lines.length;
    lines = [];
    characters = 0;
    return chunk;
  };
  if (Symbol.asyncIterator in items) {
    for await (const item of items) if (fills(item)) yield take(false);
  } else {
    for (const item of items) if (fills(item)) yield take(false);
  }
  yield take(true);
}

/**
 * The next chunk, or a rejection as soon as `signal` aborts. A source of items that waits for input cannot be
 * interrupted, so it is left waiting.
 */
function nextChunk(chunks: AsyncGenerator<Chunk, undefined>, signal: AbortSignal | undefined): Promise<Chunk> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    chunks
      .next()
      .then(({ value }) => resolve(value as Chunk), reject)
      .finally(() => signal?.removeEventListener('abort', abort));
  });
}

async function create({ connection, fields, signal }: Submitting, body: string): Promise<JobStatus> {
  try {
    return await connection.json<JobStatus>({ method: 'POST', path: route`/jobs`, body, signal });
  } catch (error) {
    if (!isTransient(error) || signal?.aborted) throw error;
    const advice = `If the request got through, the job's id is ${fields.id}: submitting with that id is safe.`;
    throw new SpotbatchError(error.code, `${error.message} ${advice}`, { cause: error });
  }
}

async function upload(job: Submitting, first: Chunk, rest: AsyncGenerator<Chunk, undefined>): Promise<JobStatus> {
  const { connection, fields, signal } = job;
  const name = randomName();
  const bodyFor = (count: number) => JSON.stringify({ ...fields, upload: name, completions: count });
  const guess = fields.completions ?? first.lines.length;
  await connection.json({ method: 'POST', path: route`/jobs/check`, body: bodyFor(guess), signal });

  const path = route`/jobs/${fields.id}/uploads/${name}`;
  const send = async ({ offset, lines }: Chunk): Promise<void> => {
    if (lines.length === 0) return;
    const body = lines.join('\n');
    await connection.json({
      method: 'PUT',
      path,
      query: { offset },
      body,
      contentType: 'application/x-ndjson',
      signal,
    });
  };
  /**
   * Sends a chunk before the previous chunk is stored. If it overtakes the previous chunk, the coordinator refuses it,
   * and it is sent again.
   */
  const sendOverlapping = async (ahead: Promise<void> | undefined, chunk: Chunk): Promise<void> => {
    const [own] = await Promise.allSettled([send(chunk)]);
    await ahead;
    if (own.status === 'fulfilled') return;
    if (own.reason?.code !== 'conflict') throw own.reason;
    await send(chunk);
  };
  let sending: Promise<void> | undefined;
  let count: number | undefined;
  try {
    let chunk = first;
    for (;;) {
      const ahead = sending;
      sending = sendOverlapping(ahead, chunk);
      if (chunk.isLast) break;
      await ahead;
      const reading = nextChunk(rest, signal);
      // A failure must not wait for a source that is slow.
      chunk = await Promise.race([reading, sending.then(() => reading)]);
    }
    await sending;
    count = chunk.offset + chunk.lines.length;
    checkItemCount(fields.completions, count);
    return await create(job, bodyFor(count));
  } catch (error) {
    const mayExist = count !== undefined && (isTransient(error) || signal?.aborted);
    if (!mayExist) {
      // A chunk still in flight would land after the deletion. What cannot be deleted now expires by itself.
      await sending?.catch(() => {});
      await connection
        .json({ method: 'DELETE', path, signal: AbortSignal.timeout(DISCARD_TIMEOUT_MS) })
        .catch(() => {});
    }
    throw error;
  }
}

export function splitSpec(spec: Spec, encoder: Encoder): { fields: Submitting['fields']; items: Spec['items'] } {
  if (typeof spec !== 'object' || spec === null || Array.isArray(spec)) {
    throw new SpotbatchError('invalid_input', 'Invalid job: it must be an object with fields such as task and width.');
  }
  const { items, ...given } = spec;
  // Stringifying the whole spec would silently change a NaN or a Map, so params are checked first.
  if (given.params !== undefined) encoder.params(given.params);
  // With an id, a repeated request finds the job that the first one made.
  return { fields: { ...given, id: given.id ?? `job-${randomName()}` }, items };
}

export const inlineBody = (fields: object, lines: string[]): string =>
  `${JSON.stringify(fields).slice(0, -1)},"items":[${lines.join(',')}]}`;

/** Items that fit one chunk go with the spec. More are uploaded first, with at most two chunks in memory. */
export async function submit(
  { connection, encoder }: Submitter,
  spec: Spec,
  signal: AbortSignal | undefined,
): Promise<JobStatus> {
  const { fields, items } = splitSpec(spec, encoder);
  const job = { connection, fields, signal };
  if (!isItems(items)) return create(job, JSON.stringify({ ...job.fields, items }));

  const chunks = chunksOf(items, encoder);
  try {
    const first = await nextChunk(chunks, signal);
    if (!first.isLast) return await upload(job, first, chunks);
    return await create(job, inlineBody(fields, first.lines));
  } finally {
    chunks.return(undefined).catch(() => {});
  }
}
