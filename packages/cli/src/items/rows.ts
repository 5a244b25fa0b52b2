import Papa from 'papaparse';
import { countLineBreaks, LINE_BREAK, type TextFile } from '../files/text.ts';
import { LONGEST_SOURCE, oversizedItemError } from './item-size.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_CHARACTERS = 64 * 1024;
const SAMPLE_ROWS = 20;
/** A first line such as `sep=;`, which names the delimiter. Excel obeys it, so exporters write it. */
const DELIMITER_LINE = /^"?sep=(.)"?[,;\t]*\n/i;

export const isBlank = (cell: string): boolean => cell.trim() === '';

export interface Row {
  cells: string[];
  line: number;
  isQuoted(column: number): boolean;
}

/** A class, so that a million rows do not need a million closures. */
class ParsedRow implements Row {
  readonly cells: string[];
  readonly line: number;
  readonly #at: number;
  readonly #quotedInBatch: () => boolean[][];

  constructor(cells: string[], line: number, at: number, quotedInBatch: () => boolean[][]) {
    this.cells = cells;
    this.line = line;
    this.#at = at;
    this.#quotedInBatch = quotedInBatch;
  }

  isQuoted(column: number): boolean {
    return this.#quotedInBatch()[this.#at]?.[column] === true;
  }
}

const holdsText = (row: Row): boolean =>
  !row.cells.every(isBlank) || row.cells.some((cell, at) => cell !== '' && row.isQuoted(at));

export interface Layout {
  delimiter: string | undefined;
  /** For TSV, whose cells hold commas with no quotes. */
  prefersTab: boolean;
  /** The line on which the table begins. Earlier lines are skipped. */
  firstLine: number;
}

/** Unless `isWhole`, the last row may be incomplete and is left for the next call. */
function parse(text: string, delimiter: string, isWhole: boolean): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter, newline: '\n' }).parse(text, 0, !isWhole);
}

/** Which cells of these rows stood in quotes in `text`. The parser does not tell. */
function findQuoted(text: string, rows: string[][], delimiter: string): boolean[][] {
  let at = 0;
  return rows.map((cells) =>
    cells.map((cell, column) => {
      const isQuoted = text[at] === '"';
      const end = at + (isQuoted ? cell.replaceAll('"', '""').length + 2 : cell.length);
      at = text.indexOf(column === cells.length - 1 ? '\n' : delimiter, end) + 1;
      return isQuoted;
    }),
  );
}

const spell = (delimiter: string): string => (delimiter === '\t' ? 'tab' : `'${delimiter}'`);

/**
 * The delimiter that splits the first row. If several do, it is the only one that gives every row the same number of
 * cells.
 */
function findDelimiter(
  file: TextFile,
  sample: string,
  isWhole: boolean,
  firstLine: number,
  prefersTab: boolean,
): string {
  const [blankTop = ''] = /^[\s,;|"]*\n/.exec(sample) ?? [];
  const line = firstLine + countLineBreaks(blankTop);
  const candidates = DELIMITERS.map((delimiter) => {
    const rows = parse(sample.slice(blankTop.length), delimiter, isWhole).data.slice(0, SAMPLE_ROWS);
    const [first = 1, ...rest] = rows.filter((row) => /[^\s,;|]/.test(row.join(''))).map((row) => row.length);
    return { delimiter, first, rest };
  });
  const parting = candidates.filter(({ first }) => first > 1);
  if (prefersTab && (parting.length === 0 || parting.some(({ delimiter }) => delimiter === '\t'))) return '\t';
  const even = parting.filter(({ first, rest }) => rest.every((cells) => cells === first));
  const [found, ...others] = even.length > 0 ? even : parting;
  if (found && others.length === 0) return found.delimiter;
  if (found) {
    const choices = [found, ...others].map(({ delimiter }) => `--delimiter ${spell(delimiter)}`).join(' or ');
    throw file.fault(`more than one character could part these cells. Add ${choices}.`, line);
  }
  const below = candidates.find(({ rest }) => rest.filter((cells) => cells > 1).length > rest.length / 2);
  if (!below) return ',';
  const remedy = `If it is a title, add --header-line with the line of the header. If there is one column, add --delimiter ${spell(below.delimiter === '\t' ? ',' : '\t')}.`;
  throw file.fault(`this row has one cell, but ${spell(below.delimiter)} parts the rows below it. ${remedy}`, line);
}

/** The rows of a CSV or TSV file that are not blank, in batches. */
export async function* readRows(file: TextFile, layout: Layout): AsyncGenerator<Row[]> {
  // The parser takes one kind of line break, and a file may mix several. So `text` has \n for each line break, and
  // `breaks` keeps the originals, to put back inside quoted cells.
  let text = '';
  let breaks: string[] = [];
  let line = 1;
  let { delimiter } = layout;
  let hasBegun = false;

  const drop = (characters: number) => {
    const lines = countLineBreaks(text, characters);
    line += lines;
    breaks = breaks.slice(lines);
    text = text.slice(characters);
  };
  const take = (isWhole: boolean): Row[] => {
    const [hintLine = '', hint] = (!hasBegun && DELIMITER_LINE.exec(text)) || [];
    hasBegun = true;
    drop(hintLine.length);
    delimiter ??= hint;
    while (line < layout.firstLine && text) drop(text.indexOf('\n') + 1 || text.length);
    if (!text) return [];

    delimiter ??= findDelimiter(file, text, isWhole, line, layout.prefersTab);
    const [source, parting] = [text, delimiter];
    const { data, errors, meta } = parse(source, parting, isWhole);
    let quoted: boolean[][] | undefined;
    const quotedInBatch = () => {
      quoted ??= findQuoted(source, data, parting);
      return quoted;
    };
    const areLines = !source.includes('"');
    let breaksPassed = 0;
    const restoreBreaks = (cell: string) => cell.replaceAll('\n', () => breaks[breaksPassed++] as string);
    const rows = data.map((parsed, at): Row => {
      const rowLine = line + breaksPassed;
      const cells = !areLines && parsed.some((cell) => cell.includes('\n')) ? parsed.map(restoreBreaks) : parsed;
      breaksPassed++;
      return new ParsedRow(cells, rowLine, at, quotedInBatch);
    });

    // A quote in the incomplete last row may yet turn out right.
    const broken = errors.find(({ row = 0 }) => row < rows.length);
    if (broken) {
      const fault = broken.code === 'MissingQuotes' ? 'a quote is never closed' : 'a quoted cell holds a lone quote';
      throw file.fault(
        `${fault}. Put the whole cell in quotes, and double each quote in it.`,
        rows[broken.row ?? 0]?.line,
      );
    }
    drop(meta.cursor);
    return rows.filter(holdsText);
  };

  for await (const chunk of file.verbatimChunks()) {
    const hasReturns = chunk.includes('\r');
    text += hasReturns ? chunk.replace(LINE_BREAK, '\n') : chunk;
    breaks = breaks.concat(hasReturns ? (chunk.match(LINE_BREAK) ?? []) : Array(countLineBreaks(chunk)).fill('\n'));
    if (text.length < SAMPLE_CHARACTERS) continue;
    yield take(false);
    if (text.length > LONGEST_SOURCE) throw oversizedItemError(file, line, 'Is a quote left open?');
  }
  yield take(true);
}
