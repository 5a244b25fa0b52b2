import { createReadStream } from 'node:fs';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { messageOf, SpotbatchError } from '@spotbatch/protocol/errors';

export const STANDARD_INPUT = '-';

const OPEN_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

/** A file, or standard input, that a user wrote. */
export class TextFile {
  readonly name: string;
  readonly #path: string;
  readonly #encoding: string;
  readonly #encodingRemedy: string;

  /** `encoding` is null for a kind of file that has no flag for it. */
  constructor(path: string, encoding: string | undefined | null) {
    this.name = path === STANDARD_INPUT ? 'standard input' : path;
    this.#path = path;
    this.#encoding = encoding ?? 'utf-8';
    this.#encodingRemedy = `Save it as UTF-8${encoding === null ? '' : ', or name its encoding, as in --encoding windows-1252'}.`;
  }

  fault(message: string, line?: number, column?: number): SpotbatchError {
    const place = [this.name, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(', ');
    return new SpotbatchError('invalid_input', `${place}: ${message}`);
  }

  /** Its text in pieces, with every kind of line break as `\n`. */
  async *chunks(): AsyncGenerator<string, undefined> {
    let line = 1;
    let endedInReturn = false;
    for await (const raw of this.#decode(() => line)) {
      if (raw === '') continue;
      const text = raw.slice(endedInReturn && raw.startsWith('\n') ? 1 : 0).replace(/\r\r\n|\r\n?/g, '\n');
      endedInReturn = raw.endsWith('\r');
      if (text.includes('\0')) {
        const at = line + countLineBreaks(text, text.indexOf('\0'));
        throw this.fault(`it holds a NUL character, so it is not plain text. ${this.#encodingRemedy}`, at);
      }
      line += countLineBreaks(text);
      yield text;
    }
  }

  async *#decode(lineSoFar: () => number): AsyncGenerator<string> {
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    let bytes = new Uint8Array();
    try {
      for await (bytes of this.#path === STANDARD_INPUT ? process.stdin : createReadStream(this.#path)) {
        decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? this.#encoding, { fatal: true });
        yield decoder.decode(bytes, { stream: true });
      }
      yield decoder?.decode() ?? '';
    } catch (error) {
      if (error instanceof RangeError) throw this.fault(`"${this.#encoding}" is not a known encoding.`);
      if (error instanceof TypeError && decoder) {
        // Marks at the very start are only the rest of a character that began in the piece before.
        const marked = new TextDecoder(decoder.encoding).decode(bytes).replace(/^\ufffd{1,3}/, '');
        const at = lineSoFar() + countLineBreaks(marked, marked.indexOf('\ufffd'));
        throw this.fault(`it is not ${decoder.encoding.toUpperCase()} text. ${this.#encodingRemedy}`, at);
      }
      const cause = OPEN_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
      throw new SpotbatchError('invalid_input', `Cannot read ${this.name}: ${cause}.`, { cause: error });
    }
  }
}

export function countLineBreaks(text: string, end = text.length): number {
  let breaks = 0;
  for (let at = text.indexOf('\n'); at !== -1 && at < end; at = text.indexOf('\n', at + 1)) breaks++;
  return breaks;
}
