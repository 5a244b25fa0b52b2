import { messageOf, SpotbatchError } from '@spotbatch/protocol/errors';
import { numberFault } from '@spotbatch/protocol/exact-json';
import { Tokenizer, TokenParser } from '@streamparser/json';
import type { TextFile } from '../files/text.ts';
import { checkSize, LONGEST_SOURCE, oversizedItemError } from './item-size.ts';

const ONE_LIST = 'The file must hold one list, as in ["a", "b"]; for one value a line, add --items-format jsonl.';

/** Each element of one JSON list is an item. */
export async function* readJsonList(file: TextFile): AsyncGenerator<unknown[]> {
  let line = 1;
  let items: unknown[] = [];
  let hasBegun = false;
  /** Where the previous item ended, and so where this one begins. */
  let begin = { line, offset: 0 };
  let offset = 0;
  let charactersHeld = 0;

  const tokenizer = new (class extends Tokenizer {
    protected override parseNumber(text: string): number {
      const fault = numberFault(text);
      if (fault) throw file.fault(fault, line);
      return Number(text);
    }
  })();
  const parser = new TokenParser({ paths: ['$.*'], keepStack: false });
  tokenizer.onToken = (token) => {
    if (!hasBegun && token.value !== '[') throw file.fault(`this is not a list. ${ONE_LIST}`, line);
    if (parser.isEnded) throw file.fault(`more follows the end of the list. ${ONE_LIST}`, line);
    hasBegun = true;
    offset = token.offset;
    parser.write(token);
  };
  parser.onValue = ({ value }) => {
    checkSize(file, value, typeof value === 'string' ? value.length : offset - begin.offset, () => line);
    items.push(value);
    begin = { line, offset };
    charactersHeld = 0;
  };

  for await (const chunk of file.chunks()) {
    try {
      // The tokenizer knows nothing of lines, so it is given one at a time.
      for (const piece of chunk.split(/(?<=\n)/)) {
        charactersHeld += piece.length;
        tokenizer.write(piece);
        if (piece.endsWith('\n')) line++;
      }
    } catch (error) {
      if (error instanceof SpotbatchError) throw error;
      const cause = messageOf(error)
        .replace(/ (at (chunk )?position|in state) .*/s, '')
        .replace(/[A-Z_]+ \((.*)\)/, '$1');
      throw file.fault(`this is not valid JSON: ${cause}. Look for a missing or extra comma, quote or bracket.`, line);
    }
    yield items;
    items = [];
    if (charactersHeld > LONGEST_SOURCE)
      throw oversizedItemError(file, begin.line, 'Each element of the list is one item.');
  }
  if (hasBegun && !parser.isEnded) throw file.fault('the list is never closed. Was the file cut short?', line);
  try {
    if (hasBegun) tokenizer.end();
  } catch {
    throw file.fault(`more follows the end of the list. ${ONE_LIST}`, line);
  }
}
