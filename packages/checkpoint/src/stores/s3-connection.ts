import type { S3 } from '@aws-sdk/client-s3';
import { formatDuration, messageOf } from '@spotbatch/protocol';
import pRetry from 'p-retry';
import { childOf, unlessAborted } from '../cancellation.ts';
import { CheckpointError, isFault } from '../errors.ts';
import { noSuchObject, type StoreOptions } from './store.ts';

/** A request gets one more timeout for each this many bytes: at the default, it must move 200 KiB a second. */
const BYTES_PER_TIMEOUT = 4 * 1024 * 1024;

const PERMISSIONS = {
  write: 's3:PutObject',
  copy: 's3:GetObject and s3:PutObject',
  read: 's3:GetObject, and s3:ListBucket, without which S3 answers this way for a missing key too',
  list: 's3:ListBucket',
  delete: 's3:DeleteObject',
  'list unfinished uploads under': 's3:ListBucketMultipartUploads',
  'abort the upload of': 's3:AbortMultipartUpload',
};

/** Come with a status of 4xx, or inside a 200, and yet pass when tried again. */
const PASSING = /^(InternalError|SlowDown|RequestTime|OperationAborted|BadDigest|IncompleteBody|XAmzContentSHA256)/;

export interface Request {
  verb: keyof typeof PERMISSIONS;
  key: string;
  /** How much it sends, which lengthens its deadline. */
  bytes?: number;
  signal?: AbortSignal | undefined;
}

/** `options` is for the SDK's call. `progressed` starts the deadline afresh. */
type Send<Answer> = (s3: S3, options: { abortSignal: AbortSignal }, progressed: () => void) => Promise<Answer>;

/** Gives every request a deadline that covers its body, a few tries, and an error that says what kind it is. */
export class S3Connection {
  readonly #url: string;
  readonly #env: NonNullable<StoreOptions['env']>;
  readonly #timeoutMs: number;
  #client: Promise<S3> | undefined;

  constructor(url: string, { env, timeoutMs = 20_000 }: StoreOptions) {
    this.#url = url;
    this.#env = env ?? {};
    this.#timeoutMs = timeoutMs;
  }

  request<Answer>(request: Request, send: Send<Answer>): Promise<Answer> {
    return pRetry(() => this.#try(request, send), {
      retries: 3,
      minTimeout: 50,
      factor: 3,
      randomize: true,
      shouldRetry: ({ error }) => isFault(error, 'unreachable'),
      signal: request.signal,
    });
  }

  close(): void {
    this.#client?.then(
      (client) => client.destroy(),
      () => {},
    );
    this.#client = undefined;
  }

  async #try<Answer>(request: Request, send: Send<Answer>): Promise<Answer> {
    this.#client ??= this.#connect();
    const client = await this.#client;
    const { controller, release } = childOf(request.signal);
    const limitMs = this.#timeoutMs * (1 + (request.bytes ?? 0) / BYTES_PER_TIMEOUT);
    const timer = setTimeout(() => controller.abort(new Error(`no answer within ${formatDuration(limitMs)}`)), limitMs);
    try {
      // The SDK does not look at the signal while it fetches credentials.
      const answer = send(client, { abortSignal: controller.signal }, () => timer.refresh());
      return await unlessAborted(answer, controller.signal);
    } catch (error) {
      // Frees the socket of a body that was not read to its end.
      controller.abort(error);
      request.signal?.throwIfAborted();
      throw error instanceof CheckpointError ? error : this.#explain(error, request);
    } finally {
      clearTimeout(timer);
      release();
    }
  }

  async #connect(): Promise<S3> {
    // The SDK's version is pinned, so its warning about later ones would only break up a log of JSON lines.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
    const { S3 } = await import('@aws-sdk/client-s3');
    const env = { ...process.env, ...this.#env };
    const endpoint = env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || undefined;
    const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = this.#env;
    const sessionToken = this.#env.AWS_SESSION_TOKEN;
    // A request that queued for a socket would spend its deadline there. Callers bound how many they make.
    const agent = { keepAlive: true, maxSockets: Number.POSITIVE_INFINITY };
    return new S3({
      endpoint,
      forcePathStyle: endpoint !== undefined,
      // Other servers accept any region, and without one the SDK would ask the EC2 metadata service.
      region: env.AWS_REGION || env.AWS_DEFAULT_REGION || (endpoint && 'us-east-1'),
      credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined,
      followRegionRedirects: true,
      maxAttempts: 1,
      // The signature already covers each body's SHA-256, and a restore checks our own.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      expectContinueHeader: false,
      requestHandler: { httpAgent: agent, httpsAgent: agent },
    });
  }

  #explain(cause: unknown, { verb, key }: Request): CheckpointError {
    const { name, code, $metadata } = cause as Error & { code?: string; $metadata?: { httpStatusCode?: number } };
    const status = $metadata?.httpStatusCode ?? 0;
    const said = `${name === 'Error' ? '' : `${name}: `}${messageOf(cause) || code}`.replace(/\.$/, '');
    const because = (fault: CheckpointError['fault'], remedy: string) =>
      new CheckpointError(fault, `Could not ${verb} ${key} in ${this.#url} (${said}). ${remedy}`, { cause });

    // Only this answer proves that an object is gone. A bare 404 may come from a proxy.
    if (name === 'NoSuchKey' || name === 'NoSuchUpload') return noSuchObject(this.#url, key);
    if (name === 'NoSuchBucket') return because('misconfigured', 'Create the bucket, or correct its name.');
    if (/Region is missing/.test(said)) return because('misconfigured', 'Set AWS_REGION.');
    if (/Invalid URL/.test(said))
      return because('misconfigured', 'AWS_ENDPOINT_URL_S3 must be like https://host:port.');
    if (/Credentials|InvalidAccessKeyId|SignatureDoesNotMatch|Token/.test(name)) {
      return because('forbidden', 'Check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or the role of this machine.');
    }
    if (status === 507 || /Quota|StorageFull/.test(name)) return because('full', 'Free some space in the store.');
    if (!PASSING.test(name)) {
      if (name === 'AccessDenied' || status === 401 || status === 403) {
        return because('forbidden', `Allow ${PERMISSIONS[verb]}.`);
      }
      if (status >= 300 && status < 500 && status !== 408 && status !== 429) {
        return because('misconfigured', "Check the bucket's name, AWS_REGION and AWS_ENDPOINT_URL_S3.");
      }
    }
    return because('unreachable', 'Check that the store is up, the network, and AWS_ENDPOINT_URL_S3 if it is set.');
  }
}
