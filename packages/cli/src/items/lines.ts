import { messageOf } from '@spotbatch/protocol/errors';
import { numberFaultIn } from '../files/numbers.ts';
import type { TextFile } from '../files/text.ts';
import { shorten } from '../terminal/printable.ts';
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

/** The format that a first line suggests, where taking it as text would be a silent mistake. */
function lookalike(text: string): string | undefined {
  if (/^\s*\{\s*"/.test(text)) return 'jsonl';
  if (/^\s*\[\s*($|["{[]|-?\d+\s*,)/.test(text)) return 'json';
  if (/\S\t+\S/.test(text)) return 'tsv';
  return /^"?[\p{L}_][\p{L}\d_ ]*"?([,;]"?[\p{L}_][\p{L}\d_ ]*"?)+$/u.test(text.slice(0, 1000)) ? 'csv' : undefined;
}

/** Each line that is not blank is an item, exactly as written. */
export function readLines(file: TextFile, isChosen: boolean): AsyncGenerator<unknown[]> {
  let isSettled = isChosen;
  return mapLines(file, (text, line) => {
    const format = isSettled ? undefined : lookalike(text);
    isSettled = true;
    if (!format) return text;
    const remedy = `Add --items-format ${format}, or --items-format lines to take each line as text.`;
    throw file.fault(`${shorten(text, 60)} looks like ${format.toUpperCase()}. ${remedy}`, line);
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
