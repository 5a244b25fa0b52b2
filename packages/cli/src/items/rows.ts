import Papa from 'papaparse';
import { countLineBreaks, type TextFile } from '../files/text.ts';
import { endlessItem, LONGEST_SOURCE } from './item-size.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_CHARACTERS = 64 * 1024;
const SAMPLE_ROWS = 20;
/** Excel obeys this first line, so exporters write it. */
const DELIMITER_LINE = /^"?sep=(.)"?[,;\t]*\n/i;

export interface Rows {
  rows: string[][];
  lineOf(row: number): number;
}

export interface Layout {
  delimiter: string | undefined;
  /** For TSV, whose cells hold commas with no quotes. */
  prefersTab: boolean;
  /** Lines above it are left out. */
  firstLine: number;
}

/** Unless `isWhole`, the last row may be incomplete and is left for the next call. */
function parse(text: string, delimiter: string, isWhole: boolean): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter, newline: '\n' }).parse(text, 0, !isWhole);
}

const spell = (delimiter: string): string => (delimiter === '\t' ? 'tab' : `'${delimiter}'`);

/** The delimiter that parts the first row. If several do, it is the only one that parts every row alike. */
function findDelimiter(
  file: TextFile,
  sample: string,
  isWhole: boolean,
  firstLine: number,
  prefersTab: boolean,
): string {
  const [blankTop = ''] = /^[\s,;|"]*\n/.exec(sample) ?? [];
  const line = firstLine + countLineBreaks(blankTop);
  const trials = DELIMITERS.map((delimiter) => {
    const rows = parse(sample.slice(blankTop.length), delimiter, isWhole).data.slice(0, SAMPLE_ROWS);
    const [first = 1, ...rest] = rows.filter((row) => /[^\s,;|]/.test(row.join(''))).map((row) => row.length);
    return { delimiter, first, rest };
  });
  const parting = trials.filter(({ first }) => first > 1);
  if (prefersTab && (parting.length === 0 || parting.some(({ delimiter }) => delimiter === '\t'))) return '\t';
  const even = parting.filter(({ first, rest }) => rest.every((cells) => cells === first));
  const [found, ...others] = even.length > 0 ? even : parting;
  if (found && others.length === 0) return found.delimiter;
  if (found) {
    const choices = [found, ...others].map(({ delimiter }) => `--delimiter ${spell(delimiter)}`).join(' or ');
    throw file.fault(`more than one character could part these cells. Add ${choices}.`, line);
  }
  const below = trials.find(({ rest }) => rest.filter((cells) => cells > 1).length > rest.length / 2);
  if (!below) return ',';
  const remedy = `If it is a title, add --header-line with the line of the header. If there is one column, add --delimiter ${spell(below.delimiter === '\t' ? ',' : '\t')}.`;
  throw file.fault(`this row has one cell, but ${spell(below.delimiter)} parts the rows below it. ${remedy}`, line);
}

/** The rows of a CSV or TSV file, in batches. */
export async function* readRows(file: TextFile, layout: Layout): AsyncGenerator<Rows> {
  let text = '';
  let line = 1;
  let { delimiter } = layout;
  let hasBegun = false;

  const drop = (characters: number) => {
    line += countLineBreaks(text, characters);
    text = text.slice(characters);
  };
  const take = (isWhole: boolean): Rows => {
    const [hintLine = '', hint] = (!hasBegun && DELIMITER_LINE.exec(text)) || [];
    hasBegun = true;
    drop(hintLine.length);
    delimiter ??= hint;
    while (line < layout.firstLine && text) drop(text.indexOf('\n') + 1 || text.length);
    if (!text) return { rows: [], lineOf: () => line };

    delimiter ??= findDelimiter(file, text, isWhole, line, layout.prefersTab);
    const { data: rows, errors, meta } = parse(text, delimiter, isWhole);
    const firstLine = line;
    // Rows are lines, unless a cell holds a line break.
    const areLines = countLineBreaks(text, meta.cursor) === rows.length;
    const lineOf = (row: number) =>
      firstLine + row + (areLines && !isWhole ? 0 : countLineBreaks(rows.slice(0, row).flat().join('')));

    // A quote in the incomplete last row may yet turn out right.
    const broken = errors.find(({ row = 0 }) => row < rows.length);
    if (broken) {
      const fault = broken.code === 'MissingQuotes' ? 'a quote is never closed' : 'a quoted cell holds a lone quote';
      throw file.fault(`${fault}. Put the whole cell in quotes, and double each quote in it.`, lineOf(broken.row ?? 0));
    }
    drop(meta.cursor);
    return { rows, lineOf };
  };

  for await (const chunk of file.chunks()) {
    text += chunk;
    if (text.length < SAMPLE_CHARACTERS) continue;
    yield take(false);
    if (text.length > LONGEST_SOURCE) throw endlessItem(file, line, 'Is a quote left open?');
  }
  yield take(true);
}
