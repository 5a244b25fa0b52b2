import { messageOf } from '@spotbatch/protocol/errors';
import { numberFaultIn } from '@spotbatch/protocol/exact-json';
import type { TextFile } from '../files/text.ts';
import type { ItemFlags } from '../job-flags.ts';
import { shorten } from '../terminal/printable.ts';
import { checkSize, LONGEST_SOURCE, oversizedItemError } from './item-size.ts';
import { findUnnamedFormat } from './likely-mistakes.ts';

/** The text between separators, in batches. */
async function* split(file: TextFile, chunks: AsyncIterable<string>, separator: string): AsyncGenerator<string[]> {
  let partial = '';
  let count = 0;
  for await (const chunk of chunks) {
    const parts = (partial + chunk).split(separator);
    partial = parts.pop() ?? '';
    count += parts.length;
    yield parts;
    if (partial.length > LONGEST_SOURCE) throw oversizedItemError(file, count + 1, 'Each line is one item.');
  }
  yield [partial];
}

async function* mapLines(file: TextFile, itemOf: (text: string, line: number) => unknown): AsyncGenerator<unknown[]> {
  let line = 0;
  const currentLine = () => line;
  for await (const lines of split(file, file.chunks(), '\n')) {
    const items: unknown[] = [];
    for (const text of lines) {
      line++;
      if (text.trim() === '') continue;
      // Files joined with `cat` bring their byte-order marks along.
      const item = itemOf(text.startsWith('\ufeff') ? text.slice(1) : text, line);
      checkSize(file, item, text.length, currentLine);
      items.push(item);
    }
    yield items;
  }
}

/** Each line that is not blank is an item. */
export function readLines(file: TextFile, { itemsFormat, asIs, trim = !asIs }: ItemFlags): AsyncGenerator<unknown[]> {
  let isFormatOpen = itemsFormat === undefined && !asIs;
  return mapLines(file, (written, line) => {
    const text = trim ? written.trim() : written;
    const mistake = isFormatOpen && findUnnamedFormat(text);
    if (mistake) throw file.fault(mistake, line);
    isFormatOpen = false;
    return text;
  });
}

/** A NUL ends each item, as `find -print0` writes them, so that an item can hold any other character. */
export async function* readNulList(file: TextFile): AsyncGenerator<unknown[]> {
  let parts = 0;
  let first = '';
  for await (const batch of split(file, file.verbatimChunks({ allowsNul: true }), '\0')) {
    if (parts === 0) first = batch[0] ?? '';
    parts += batch.length;
    yield batch.filter(Boolean);
  }
  if (parts === 1 && first.includes('\n')) {
    throw file.fault('it holds lines, and no NUL character. Leave out --null, or write it with find -print0.');
  }
}

export function readJsonLines(file: TextFile): AsyncGenerator<unknown[]> {
  return mapLines(file, (text, line) => {
    let item: unknown;
    try {
      item = JSON.parse(text);
    } catch (error) {
      const remedy = 'Each line must be one whole value; for one list over many lines, add --items-format json.';
      throw file.fault(`this is not valid JSON: ${shorten(messageOf(error))}. ${remedy}`, line);
    }
    const fault = numberFaultIn(text);
    if (fault) throw file.fault(fault, line);
    return item;
  });
}
