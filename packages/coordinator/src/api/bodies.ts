import type { Readable } from 'node:stream';
import { formatBytes, LIMITS, messageOf, parseExactJson, SpotbatchError } from '@spotbatch/protocol';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { BodyMemory, type BodyReservation } from './body-memory.ts';

/** About what one JSON value takes in memory beyond its text. */
const VALUE_BYTES = 64;
const [QUOTE, BACKSLASH, COMMA, LIST, OBJECT, LIST_END, OBJECT_END] = Buffer.from('"\\,[{]}');
const NEWLINE = 10;
const UPLOAD = 'Send many items as an upload, in chunks, as the SDK does.';

const utf8 = new TextDecoder('utf-8', { fatal: true });
const tooLarge = (limit: string) => new SpotbatchError('too_large', `The request is over ${limit}. ${UPLOAD}`);

/** Every value but the outermost follows a comma or an opening bracket. */
function countValues(json: Buffer): number {
  let values = 0;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) {
      while (++at < json.length && json[at] !== QUOTE) if (json[at] === BACKSLASH) at++;
    } else if (
      byte === COMMA ||
      (byte === LIST && json[at + 1] !== LIST_END) ||
      (byte === OBJECT && json[at + 1] !== OBJECT_END)
    ) {
      values++;
    }
  }
  return values;
}

function countLines(text: Buffer): number {
  let lines = 0;
  for (let at = text.indexOf(NEWLINE); at >= 0; at = text.indexOf(NEWLINE, at + 1)) lines++;
  return lines;
}

/** After a refusal the rest of the body flows away unread, so that the client gets to read the answer. */
function collect(body: Readable, declared: number, reservation: BodyReservation): Promise<Buffer> {
  const admit = (bytes: number) => {
    if (bytes > LIMITS.requestBytes) throw tooLarge(formatBytes(LIMITS.requestBytes));
    reservation.grow(bytes);
  };
  admit(declared);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: Buffer) => {
      size += chunk.length;
      chunks.push(chunk);
      try {
        admit(size);
      } catch (error) {
        body.off('data', take);
        chunks.length = 0;
        reject(error);
      }
    };
    body.on('data', take).on('end', () => resolve(Buffer.concat(chunks.splice(0))));
    body.on('error', () => reject(new SpotbatchError('invalid_input', 'The request broke off.')));
  });
}

function decode(bytes: Buffer): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new SpotbatchError('invalid_input', 'The body is not UTF-8 text. Encode it as UTF-8.');
  }
}

// Users' items may have any key, `__proto__` too. They are only ever turned back into JSON, never merged.
function parseJson(text: string): unknown {
  try {
    return text === '' ? undefined : parseExactJson(text);
  } catch (error) {
    if (error instanceof SpotbatchError) throw new SpotbatchError(error.code, `In the body, ${error.message}`);
    throw new SpotbatchError('invalid_input', `The body is not JSON: ${messageOf(error)}.`);
  }
}

/** Reads bodies within the stated limits. Values are counted before they are parsed, as parsing is what takes memory. */
export function readBodies(server: FastifyInstance): void {
  const memory = new BodyMemory();
  const parser =
    (count: (bytes: Buffer) => number, parse: (text: string) => unknown) =>
    async (request: FastifyRequest, body: Readable) => {
      // A request for no route has shown no token.
      if (!request.caller) return undefined;
      request.reservation = memory.reserve(request.caller.team);
      const bytes = await collect(body, Number(request.headers['content-length'] ?? 0), request.reservation);
      const values = count(bytes);
      if (values > LIMITS.requestValues) throw tooLarge(`${LIMITS.requestValues} JSON values`);
      request.reservation.grow(bytes.length + values * VALUE_BYTES);
      return parse(decode(bytes));
    };
  server.decorateRequest('reservation');
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('application/json', parser(countValues, parseJson));
  server.addContentTypeParser('application/x-ndjson', parser(countLines, String));
  // This runs once the handler is done with the body, also where the client has gone.
  server.addHook('onSend', (request, _reply, _payload, done) => {
    request.reservation?.release();
    done();
  });
}

declare module 'fastify' {
  interface FastifyRequest {
    reservation?: BodyReservation;
  }
}
