import { LIMITS } from '@spotbatch/protocol/limits';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumber, widthValue } from './flags.ts';

export const ITEM_FORMATS = ['lines', 'csv', 'tsv', 'json', 'jsonl'] as const;
export type ItemFormat = (typeof ITEM_FORMATS)[number];

export interface ItemFlags {
  itemsFormat?: ItemFormat;
  encoding?: string;
  delimiter?: string;
  headerLine?: number;
  columns?: string[];
  /** Whether to drop white space around values. If undefined, the file's format decides. */
  trim?: boolean;
  null?: boolean;
  asIs?: boolean;
}

export interface JobFlags extends ItemFlags {
  id?: string;
  width?: number;
  completions?: number;
  items?: string;
}

function delimiterValue(text: string): string {
  if (text === 'tab' || text === '\\t') return '\t';
  if (/^[^"\r\n]$/.test(text)) return text;
  throw new InvalidArgumentError('It must be one character other than ", or the word tab.');
}

/** The flags that say how a file of items is read. */
export function addItemFlags(command: Command): Command {
  const items = [
    new Option('--items-format <format>', 'default: by the ending of the name, or else lines').choices(ITEM_FORMATS),
    new Option('--encoding <name>', 'such as windows-1252 (default: UTF-8, or UTF-16 with a byte-order mark)'),
    new Option('--delimiter <character>', 'CSV: what parts the cells').argParser(delimiterValue),
    new Option('--header-line <number>', 'CSV: the line that names the columns').argParser(wholeNumber(1)),
    new Option(
      '--columns <names>',
      "CSV: the columns' names, parted by commas, for no header or in place of --header-line's",
    ).argParser((names) => names.split(',')),
    new Option('--trim', "drop white space around a table's cells too, as around lines"),
    new Option('--no-trim', 'keep white space around lines and cells'),
    new Option('-0, --null', 'items end in NUL, as from find -print0').conflicts([
      'itemsFormat',
      'delimiter',
      'headerLine',
      'columns',
      'trim',
    ]),
    new Option('--as-is', 'take doubtful lines and rows as they stand'),
  ];
  for (const option of items) command.addOption(option.helpGroup('Items:'));
  return command;
}

/** The flags of the commands that read a job file. */
export function addJobFlags(command: Command): Command {
  const help = "one unit for each line, row or element; - is standard input; replaces the job's own";
  return addItemFlags(command.addOption(new Option('--items <file>', help).helpGroup('Items:')))
    .option('--id <id>', "the job's id, in place of the file's")
    .option('--completions <number>', "how many units, in place of the file's", wholeNumber(1, LIMITS.units))
    .option('--width <number>', "how many units run at once, in place of the file's", widthValue);
}
