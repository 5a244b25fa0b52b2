import { createReadStream } from 'node:fs';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { messageOf, SpotbatchError } from '@spotbatch/protocol/errors';

export const STANDARD_INPUT = '-';

/** Every kind of line break. Python's csv module writes \r\r\n on Windows, unless it is told not to. */
export const LINE_BREAK = /\r\r\n|\r\n?|\n/g;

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
  readonly #nulRemedy: string;

  /** `encoding` is null for a kind of file that has no flag for it. */
  constructor(path: string, encoding: string | undefined | null) {
    this.name = path === STANDARD_INPUT ? 'standard input' : path;
    this.#path = path;
    this.#encoding = encoding ?? 'utf-8';
    this.#encodingRemedy = `Save it as UTF-8${encoding === null ? '' : ', or name its encoding, as in --encoding windows-1252'}.`;
    this.#nulRemedy = `${this.#encodingRemedy}${encoding === null ? '' : ' For a list from find -print0, add --null.'}`;
  }

  fault(message: string, line?: number, column?: number): SpotbatchError {
    const place = [this.name, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(', ');
    return new SpotbatchError('invalid_input', `${place}: ${message}`);
  }

  /** The file's text in pieces, with every kind of line break as `\n`. */
  async *chunks(): AsyncGenerator<string, undefined> {
    for await (const text of this.verbatimChunks()) yield text.includes('\r') ? text.replace(LINE_BREAK, '\n') : text;
  }

  /** The file's text as it is written, in pieces that never end inside a line break. */
  async *verbatimChunks({ allowsNul = false } = {}): AsyncGenerator<string, undefined> {
    let line = 1;
    let held = '';
    for await (const decoded of this.#decode(() => line)) {
      const whole = held + decoded;
      held = /\r*$/.exec(whole.slice(-2))?.[0] ?? '';
      const text = whole.slice(0, whole.length - held.length);
      if (!allowsNul && text.includes('\0')) {
        const at = line + countLineBreaks(text, text.indexOf('\0'));
        throw this.fault(`it holds a NUL character, so it is not plain text. ${this.#nulRemedy}`, at);
      }
      line += countLineBreaks(text);
      yield text;
    }
    yield held;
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
        // Replacement characters at the very start are only the rest of a character that began in the previous piece.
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
