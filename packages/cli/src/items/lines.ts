import { messageOf } from '@spotbatch/protocol/errors';
import { numberFaultIn } from '@spotbatch/protocol/exact-json';
import type { TextFile } from '../files/text.ts';
import type { ItemFlags } from '../job-flags.ts';
import { shorten } from '../terminal/printable.ts';
import { doubtFirstLine, doubtLine } from './doubts.ts';
import { checkSize, endlessItem, LONGEST_SOURCE } from './item-size.ts';

async function* mapLines(file: TextFile, itemOf: (text: string, line: number) => unknown): AsyncGenerator<unknown[]> {
  let line = 0;
  const currentLine = () => line;
  const itemsOf = (lines: string[]): unknown[] => {
    const items: unknown[] = [];
    for (const text of lines) {
      line++;
      if (text.trim() === '') continue;
      // Files joined with `cat` bring their byte-order marks along.
      const item = itemOf(text.startsWith('\ufeff') ? text.slice(1) : text, line);
      checkSize(file, item, text.length, currentLine);
      items.push(item);
    }
    return items;
  };
  let partial = '';
  for await (const chunk of file.chunks()) {
    const lines = (partial + chunk).split('\n');
    partial = lines.pop() ?? '';
    yield itemsOf(lines);
    if (partial.length > LONGEST_SOURCE) throw endlessItem(file, line + 1, 'Each line is one item.');
  }
  yield itemsOf([partial]);
}

/** Each line that is not blank is an item, as written. */
export function readLines(file: TextFile, { itemsFormat, asIs, trim }: ItemFlags): AsyncGenerator<unknown[]> {
  let isFormatOpen = itemsFormat === undefined;
  return mapLines(file, (written, line) => {
    const text = trim ? written.trim() : written;
    const doubt = !asIs && ((isFormatOpen && doubtFirstLine(text)) || doubtLine(text));
    if (doubt) throw file.fault(doubt, line);
    isFormatOpen = false;
    return text;
  });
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
