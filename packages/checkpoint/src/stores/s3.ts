import type { Readable } from 'node:stream';
import type { CompletedPart } from '@aws-sdk/client-s3';
import { inParallel } from '../cancellation.ts';
import { CheckpointError, isFault } from '../errors.ts';
import { withFilePart } from './file-parts.ts';
import { type Request, S3Connection } from './s3-connection.ts';
import {
  type Listed,
  type Sink,
  type Source,
  type Store,
  type StoreConfig,
  type StoreOptions,
  sizeOf,
  UNFINISHED_PAGE,
  type Unfinished,
} from './store.ts';

const MIB = 1024 * 1024;
const MAX_PARTS = 10_000;
const PAGE = 1000;
const PARTS_AT_ONCE = 4;
/** A copy stays inside the store, so its deadline assumes this many times the speed of an upload. */
const COPY_SPEEDUP = 16;

interface Range {
  start: number;
  length: number;
}

interface Part extends Range {
  upload: { Bucket: string; Key: string; UploadId: string | undefined; PartNumber: number };
}

export function splitIntoParts(size: number, partBytes: number): Range[] {
  const step = Math.max(partBytes, Math.ceil(size / MAX_PARTS));
  return Array.from({ length: Math.ceil(size / step) }, (_, index) => ({
    start: index * step,
    length: Math.min(step, size - index * step),
  }));
}

const rangeHeader = ({ start, length }: Range) => `bytes=${start}-${start + length - 1}`;

function withPart<Result>(source: Source, range: Range, use: (bytes: Uint8Array) => Promise<Result>) {
  if (source instanceof Uint8Array) return use(source.subarray(range.start, range.start + range.length));
  return withFilePart(source.path, range, use);
}

/** A 200 is sent before the work is done. Its body then brings the ETag, an error, or nothing if it is cut short. */
function requireETag(result: { ETag?: string | undefined } | undefined): string {
  if (!result?.ETag) throw new Error('the answer ended without confirming the write');
  return result.ETag;
}

export class S3Store implements Store {
  readonly url: string;
  readonly config: StoreConfig;
  readonly #bucket: string;
  readonly #prefix: string;
  readonly #partBytes: number;
  readonly #copyPartBytes: number;
  readonly #connection: S3Connection;

  constructor(bucket: string, prefix: string, options: StoreOptions) {
    this.url = `s3://${bucket}/${prefix}`.slice(0, -1);
    this.config = { url: this.url, options };
    this.#bucket = bucket;
    this.#prefix = prefix;
    this.#partBytes = options.partBytes ?? 16 * MIB;
    this.#copyPartBytes = options.copyPartBytes ?? 256 * MIB;
    this.#connection = new S3Connection(this.url, options);
  }

  async put(key: string, source: Source, signal?: AbortSignal): Promise<void> {
    const size = sizeOf(source);
    const request: Request = { verb: 'write', key, signal };
    if (size <= this.#partBytes) {
      await withPart(source, { start: 0, length: size }, (Body) =>
        this.#connection.request({ ...request, bytes: size }, async (s3, options) =>
          requireETag(await s3.putObject({ ...this.#at(key), Body }, options)),
        ),
      );
      return;
    }
    await this.#inParts(request, splitIntoParts(size, this.#partBytes), (part, signal) =>
      withPart(source, part, (Body) =>
        this.#connection.request({ ...request, bytes: part.length, signal }, async (s3, options) =>
          requireETag(await s3.uploadPart({ ...part.upload, Body }, options)),
        ),
      ),
    );
  }

  async copy(from: Listed, key: string, signal?: AbortSignal): Promise<void> {
    const CopySource = `${this.#bucket}/${this.#prefix}${from.key}`.split('/').map(encodeURIComponent).join('/');
    const bytes = Math.min(from.size, this.#copyPartBytes) / COPY_SPEEDUP;
    const request: Request = { verb: 'copy', key: from.key, bytes, signal };
    if (from.size <= this.#copyPartBytes) {
      await this.#connection.request(request, async (s3, options) =>
        requireETag((await s3.copyObject({ ...this.#at(key), CopySource }, options)).CopyObjectResult),
      );
      return;
    }
    await this.#inParts(
      { verb: 'write', key, signal },
      splitIntoParts(from.size, this.#copyPartBytes),
      (part, signal) =>
        this.#connection.request({ ...request, signal }, async (s3, options) => {
          const copy = { ...part.upload, CopySource, CopySourceRange: rangeHeader(part) };
          return requireETag((await s3.uploadPartCopy(copy, options)).CopyPartResult);
        }),
    );
  }

  /** Downloads in ranges, since one connection to S3 is slow, and a failure then costs one range only. */
  async get(key: string, sink: Sink, signal?: AbortSignal, { inOrder = false } = {}): Promise<number> {
    const size = await this.#getRange(key, { start: 0, length: this.#partBytes }, sink, signal);
    const rest = splitIntoParts(Math.max(0, size - this.#partBytes), this.#partBytes);
    await inParallel(rest, inOrder ? 1 : PARTS_AT_ONCE, signal, ({ start, length }, signal) =>
      this.#getRange(key, { start: start + this.#partBytes, length }, sink, signal),
    );
    return size;
  }

  async list(prefix: string, { after = '', limit = Number.POSITIVE_INFINITY } = {}, signal?: AbortSignal) {
    const listed: Listed[] = [];
    const query = { StartAfter: after ? this.#prefix + after : undefined, MaxKeys: Math.min(PAGE, limit) };
    for await (const page of this.#pages(prefix, query, signal)) {
      for (const { Key, Size = 0 } of page.Contents ?? []) listed.push({ key: this.#ownKey(Key), size: Size });
      if (listed.length >= limit) break;
    }
    return listed.slice(0, limit);
  }

  async folders(prefix: string): Promise<string[]> {
    const names: string[] = [];
    for await (const page of this.#pages(prefix, { Delimiter: '/' })) {
      for (const { Prefix } of page.CommonPrefixes ?? []) names.push(this.#ownKey(Prefix).slice(prefix.length, -1));
    }
    return names;
  }

  async delete(keys: string[], signal?: AbortSignal): Promise<void> {
    for (let start = 0; start < keys.length; start += PAGE) {
      const Objects = keys.slice(start, start + PAGE).map((key) => ({ Key: this.#prefix + key }));
      await this.#connection.request({ verb: 'delete', key: keys[start] ?? '', signal }, async (s3, options) => {
        const { Errors } = await s3.deleteObjects({ Bucket: this.#bucket, Delete: { Objects, Quiet: true } }, options);
        const failure = Errors?.find(({ Code }) => Code !== 'NoSuchKey');
        if (failure) throw Object.assign(new Error(`${failure.Key}: ${failure.Message}`), { name: failure.Code });
      });
    }
  }

  async unfinished(prefix: string, afterKey?: string): Promise<Unfinished[]> {
    const query = {
      Bucket: this.#bucket,
      Prefix: this.#prefix + prefix,
      KeyMarker: afterKey ? this.#prefix + afterKey : undefined,
      MaxUploads: UNFINISHED_PAGE,
    };
    const { Uploads = [] } = await this.#connection.request(
      { verb: 'list unfinished uploads under', key: prefix },
      (s3, options) => s3.listMultipartUploads(query, options),
    );
    return Uploads.map(({ Key, UploadId = '' }) => ({ key: this.#ownKey(Key), id: UploadId }));
  }

  async abandon({ key, id }: Unfinished): Promise<void> {
    try {
      await this.#connection.request({ verb: 'abort the upload of', key }, (s3, options) =>
        s3.abortMultipartUpload({ ...this.#at(key), UploadId: id }, options),
      );
    } catch (error) {
      if (!isFault(error, 'missing')) throw error;
    }
  }

  close(): void {
    this.#connection.close();
  }

  #at(key: string) {
    return { Bucket: this.#bucket, Key: this.#prefix + key };
  }

  #ownKey(fullKey = ''): string {
    return fullKey.slice(this.#prefix.length);
  }

  async #inParts(request: Request, ranges: Range[], send: (part: Part, signal: AbortSignal) => Promise<string>) {
    const object = this.#at(request.key);
    const { UploadId } = await this.#connection.request(request, (s3, options) =>
      s3.createMultipartUpload(object, options),
    );
    try {
      const Parts = await inParallel(ranges, PARTS_AT_ONCE, request.signal, async (range, signal, index) => {
        const upload = { ...object, UploadId, PartNumber: index + 1 };
        return {
          PartNumber: upload.PartNumber,
          ETag: await send({ ...range, upload }, signal),
        } satisfies CompletedPart;
      });
      // Joining many parts takes S3 minutes.
      await this.#connection.request({ ...request, bytes: ranges.length * (MIB / 8) }, async (s3, options) =>
        requireETag(await s3.completeMultipartUpload({ ...object, UploadId, MultipartUpload: { Parts } }, options)),
      );
    } catch (error) {
      // Not awaited, because a newer save may be waiting for this upload to end. The sweep finds any that are left.
      this.abandon({ key: request.key, id: UploadId ?? '' }).catch(() => {});
      if (!isFault(error, 'missing')) throw error;
      throw new CheckpointError('unreachable', `The upload of ${request.key} was cut short: ${error.message}`);
    }
  }

  /** Resolves to the size of the whole object. */
  #getRange(key: string, range: Range, sink: Sink, signal?: AbortSignal): Promise<number> {
    return this.#connection.request({ verb: 'read', key, signal }, async (s3, options, progressed) => {
      const answer = await s3.getObject({ ...this.#at(key), Range: rangeHeader(range) }, options).catch((error) => {
        // No range fits an empty object.
        if (error.name !== 'InvalidRange' || range.start > 0) throw error;
      });
      if (!answer) return 0;
      const size = Number(answer.ContentRange?.split('/')[1] ?? answer.ContentLength);
      let offset = range.start;
      for await (const chunk of answer.Body as Readable) {
        options.abortSignal.throwIfAborted();
        await sink(chunk, offset);
        offset += chunk.length;
        progressed();
      }
      // Otherwise a fault on the way would pass for damage to the object.
      if (offset !== Math.min(size, range.start + range.length)) throw new Error('the answer had the wrong length');
      return size;
    });
  }

  async *#pages(prefix: string, query: object, signal?: AbortSignal) {
    let ContinuationToken: string | undefined;
    do {
      const input = { Bucket: this.#bucket, Prefix: this.#prefix + prefix, ...query, ContinuationToken };
      const page = await this.#connection.request({ verb: 'list', key: prefix, signal }, (s3, options) =>
        s3.listObjectsV2(input, options),
      );
      yield page;
      ContinuationToken = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (ContinuationToken);
  }
}
