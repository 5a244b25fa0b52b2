import { extname } from 'node:path';
import { TextFile } from '../files/text.ts';
import type { ItemFlags, ItemFormat } from '../job-flags.ts';
import { readJsonList } from './json-list.ts';
import { readJsonLines, readLines, readNulList } from './lines.ts';
import { readTable } from './table.ts';

const BY_ENDING: Record<string, ItemFormat> = {
  '.csv': 'csv',
  '.tsv': 'tsv',
  '.tab': 'tsv',
  '.json': 'json',
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
};
const OTHER_FORMAT = /^\.(xls[xmb]?|ods|numbers|parquet|ya?ml|xml|rtf|docx?|gz|bz2|xz|zst|zip)$/;

function batchesOf(file: TextFile, ending: string, flags: ItemFlags): AsyncGenerator<unknown[]> {
  if (flags.null) return readNulList(file);
  const hasTableFlag = Boolean(flags.delimiter || flags.headerLine || flags.columns);
  const format = flags.itemsFormat ?? BY_ENDING[ending] ?? (hasTableFlag ? 'csv' : undefined);
  if (format === 'csv' || format === 'tsv') return readTable(file, flags, format === 'tsv');
  if (hasTableFlag)
    throw file.fault(`it is read as ${format}, but --delimiter, --header-line and --columns are for CSV.`);
  if (format === 'json') return readJsonList(file);
  if (format === 'jsonl') return readJsonLines(file);
  if (!format && OTHER_FORMAT.test(ending)) {
    throw file.fault(`items cannot be read from a ${ending} file. Save or unpack it as CSV, JSON or plain lines.`);
  }
  return readLines(file, flags);
}

/** The items in a file, or on standard input, read as they are asked for. */
export async function* readItems(path: string, flags: ItemFlags): AsyncGenerator<unknown> {
  const file = new TextFile(path, flags.encoding);
  let isEmpty = true;
  for await (const items of batchesOf(file, extname(path).toLowerCase(), flags)) {
    isEmpty &&= items.length === 0;
    for (const item of items) yield item;
  }
  if (isEmpty) throw file.fault('it holds no items. A job needs at least one.');
}
