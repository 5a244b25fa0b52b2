import { type ErrorBody, type ErrorCode, messageOf, SpotbatchError } from '@spotbatch/protocol/errors';
import pRetry from 'p-retry';
import { randomName } from './random-name.ts';
import { type Query, queryString } from './route.ts';
import { baseUrlOf, type ClientOptions, checkMilliseconds, LONGEST_TIMER_MS, tokenOf } from './settings.ts';

const REQUEST_TIMEOUT_MS = 15_000;
const RETRY_FOR_MS = 30_000;
const FIRST_CONTACT_MS = 2000;
const BACKOFF = { retries: Number.POSITIVE_INFINITY, minTimeout: 50, maxTimeout: 1000, randomize: true };
const TRANSIENT_CODES: ReadonlySet<ErrorCode> = new Set(['unreachable', 'unavailable', 'timeout', 'rate_limited']);

export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  query?: Query;
  body?: string;
  contentType?: string;
  signal: AbortSignal | undefined;
  /** How long the coordinator may hold the request back on purpose. */
  longPollMs?: number;
  /** Retry with no time limit, provided that the coordinator has answered this client before. */
  retriesWithoutLimit?: boolean;
}

/** Whether the same request may succeed later. A write that failed this way may have taken effect. */
export function isTransient(error: unknown): error is SpotbatchError {
  return error instanceof SpotbatchError && TRANSIENT_CODES.has(error.code);
}

async function* chunksOf<Chunk>(body: ReadableStream<Chunk> | null | undefined): AsyncGenerator<Chunk> {
  // Not every browser can iterate over a stream.
  const reader = body?.getReader();
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) yield read.value;
}

const asBytes = ({ body }: Response) => chunksOf(body);
const asText = ({ body }: Response) => chunksOf(body?.pipeThrough(new TextDecoderStream()));

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * The message of the innermost cause. `fetch` wraps the useful error, and so does Node when it tries several addresses.
 */
function rootMessage(error: unknown): string {
  const inner = error instanceof AggregateError ? error.errors[0] : (error as Error | undefined)?.cause;
  return inner ? rootMessage(inner) : messageOf(error);
}

/** Requests to one coordinator, with time limits, retries and errors that carry codes. */
export class Connection {
  readonly url: string;
  readonly #token: string;
  readonly #options: ClientOptions;
  #hasSucceeded = false;

  constructor(options: ClientOptions) {
    checkMilliseconds('requestTimeoutMs', options.requestTimeoutMs);
    checkMilliseconds('retryForMs', options.retryForMs);
    this.url = baseUrlOf(options);
    this.#token = tokenOf(options);
    this.#options = options;
  }

  /** Every try of a write carries the same key, so that the coordinator applies it once. */
  json<Answer>(call: Call): Promise<Answer> {
    const key = call.method === 'GET' ? undefined : randomName();
    return this.#retry(call, async () => {
      let text = '';
      for await (const chunk of this.#sendOnce(call, asText, key)) text += chunk;
      return this.#parse(text || (call.method === 'GET' ? '' : 'null')) as Answer;
    });
  }

  /** JSON Lines, in batches. After a break `resume` is asked for the call that fetches the rest. */
  async *lines<Line>(resume: () => Call): AsyncGenerator<Line[]> {
    for (;;) {
      const call = resume();
      const { rest, first } = await this.#begin(call, () => this.#batches<Line>(call));
      try {
        if (!first.done) yield first.value;
        return yield* rest;
      } catch (error) {
        if (!isTransient(error) || this.#options.retryForMs === 0) throw error;
      } finally {
        await rest.return(undefined);
      }
    }
  }

  /** A binary answer. It is tried again only until its first bytes have come. */
  async *bytes(call: Call): AsyncGenerator<Uint8Array, void> {
    const { rest, first } = await this.#begin(call, () => this.#sendOnce(call, asBytes));
    try {
      if (!first.done) yield first.value;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }

  /**
   * Opens a stream and reads its first chunk within one retried try, so that a stream which always breaks at once runs
   * out of retries.
   */
  #begin<Chunk>(call: Call, open: () => AsyncGenerator<Chunk>) {
    return this.#retry(call, async () => {
      const rest = open();
      return { rest, first: await rest.next() };
    });
  }

  async *#batches<Line>(call: Call): AsyncGenerator<Line[], undefined> {
    let partial = '';
    for await (const chunk of this.#sendOnce(call, asText)) {
      const lines = (partial + chunk).split('\n');
      partial = lines.pop() ?? '';
      const batch = lines.filter(Boolean).map((line) => this.#parse(line) as Line);
      if (batch.length > 0) yield batch;
    }
    if (partial) throw new SpotbatchError('unreachable', `The answer from ${this.url} was cut short.`);
  }

  #retry<Value>(call: Call, attempt: () => Promise<Value>): Promise<Value> {
    let failingSince: number | undefined;
    return pRetry(attempt, {
      ...BACKOFF,
      signal: call.signal,
      shouldRetry: ({ error }) => {
        failingSince ??= performance.now();
        if (!isTransient(error) || call.signal?.aborted) return false;
        if (performance.now() - failingSince >= this.#retryLimitMs(call)) return false;
        this.#options.onRetry?.(error);
        return true;
      },
    });
  }

  #retryLimitMs(call: Call): number {
    if (call.retriesWithoutLimit && this.#hasSucceeded) return Number.POSITIVE_INFINITY;
    return this.#options.retryForMs ?? (this.#hasSucceeded ? RETRY_FOR_MS : FIRST_CONTACT_MS);
  }

  /** Sends one request, with no retry. Yields the body of a successful answer, and throws for any other answer. */
  async *#sendOnce<Chunk>(
    call: Call,
    read: (answer: Response) => AsyncIterable<Chunk>,
    idempotencyKey?: string,
  ): AsyncGenerator<Chunk> {
    const headers: Record<string, string> = {};
    if (this.#token) headers.authorization = `Bearer ${this.#token}`;
    if (this.#options.team) headers['spotbatch-team'] = encodeURIComponent(this.#options.team);
    if (idempotencyKey) headers['idempotency-key'] = idempotencyKey;
    if (call.body !== undefined) headers['content-type'] = call.contentType ?? 'application/json';

    const silenceMs = (this.#options.requestTimeoutMs ?? REQUEST_TIMEOUT_MS) + (call.longPollMs ?? 0);
    const request = new AbortController();
    const abort = () => request.abort();
    const startTimer = () => setTimeout(abort, Math.min(silenceMs, LONGEST_TIMER_MS));
    let timer = startTimer();
    let isComplete = false;
    call.signal?.addEventListener('abort', abort);
    try {
      const url = this.url + call.path + queryString(call.query);
      const { method, body } = call;
      const send = this.#options.fetch ?? fetch;
      // To follow a redirect would send the request to another address.
      const answer = await send(url, { method, headers, body, signal: request.signal, redirect: 'manual' });
      if (!answer.ok) throw this.#refusal(answer.status, await answer.text());
      this.#hasSucceeded = true;
      for await (const chunk of read(answer)) {
        // The time that the caller spends on a chunk is not the coordinator's silence.
        clearTimeout(timer);
        yield chunk;
        timer = startTimer();
      }
      isComplete = true;
    } catch (cause) {
      call.signal?.throwIfAborted();
      if (cause instanceof SpotbatchError) throw cause;
      if (request.signal.aborted) {
        throw new SpotbatchError('timeout', `The coordinator at ${this.url} did not answer within ${silenceMs} ms.`);
      }
      throw this.#unreachable(cause);
    } finally {
      clearTimeout(timer);
      call.signal?.removeEventListener('abort', abort);
      if (!isComplete) abort();
    }
  }

  #unreachable(cause: unknown): SpotbatchError {
    const reason = rootMessage(cause);
    if (reason === 'bad port') {
      const message = `Cannot use ${this.url}: fetch and browsers block that port, which belongs to another protocol. Serve the coordinator on another, such as 7420.`;
      return new SpotbatchError('bad_setting', message, { cause });
    }
    const message = `Cannot reach the coordinator at ${this.url} (${reason}). Check that it runs, and that the URL is right.`;
    return new SpotbatchError('unreachable', message, { cause });
  }

  #refusal(status: number, text: string): SpotbatchError {
    const error = (parseOrUndefined(text) as Partial<ErrorBody> | undefined)?.error;
    if (error?.code === 'unauthorized' && !this.#token) {
      return new SpotbatchError(
        error.code,
        `There is no token for ${this.url}. Set SPOTBATCH_TOKEN, or pass { token }.`,
      );
    }
    if (typeof error?.code === 'string' && typeof error.message === 'string') {
      return new SpotbatchError(error.code, error.message, { problems: error.problems });
    }
    const proxy = `A proxy at ${this.url} answered with HTTP ${status}`;
    if (status === 413) return new SpotbatchError('too_large', `${proxy}. Let it pass requests of 4 MiB.`);
    if (status === 429) return new SpotbatchError('rate_limited', `${proxy}. Try again later.`);
    if (status >= 500) return new SpotbatchError('unreachable', `${proxy}. Check that the coordinator runs.`);
    return this.#notACoordinator(`HTTP ${status}`);
  }

  #parse(text: string): unknown {
    const value = parseOrUndefined(text);
    if (value === undefined) throw this.#notACoordinator('something other than JSON');
    return value;
  }

  #notACoordinator(answer: string): SpotbatchError {
    const message = `${this.url} answered with ${answer}, as no spotbatch coordinator would. Check the URL.`;
    return new SpotbatchError('bad_setting', message);
  }
}
