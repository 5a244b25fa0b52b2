// Rows and lines that could be taken as they stand, but probably were not meant so. Each function says why, and what
// to do. None ever changes an item, and `--as-is` turns them all off.
import { shorten } from '../terminal/printable.ts';

/** A number, date or time; a URL; an e-mail address; a path. */
const VALUE = /^[-+]?\d[\d.,:/ TZ-]*$|:\/\/|\S@\S+\.\w|^(~|\.{1,2})?\/\S|^[A-Z]:\\/;
const REMARK = /^(# |```)/;
const MEASURE = /^(\[\D{1,12}\]|\(\D{1,12}\)|\p{Sc}|%|°[CF]|[kcm]?[gm]|m?s|USD|EUR|GBP)$/u;
const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt|totaa?le?|итого|合計|合计):?$/i;
const NAMES = /^"?[\p{L}_][\p{L}\d_ ]*"?([,;]"?[\p{L}_][\p{L}\d_ ]*"?)+$/u;

export const TITLE_REMEDY = 'If a title stands above the header, add --header-line with the line of the header.';
const ROW_REMEDY = 'Remove it, or add --as-is to make it a unit.';

export const quote = (text: string): string => JSON.stringify(shorten(text, 60));
const filled = (cells: string[]): string[] => cells.map((cell) => cell.trim()).filter(Boolean);
const shapeOf = (cell: string): string => /\.[a-z]\w{1,7}$/i.exec(cell)?.[0] ?? cell.replace(/\d+/g, '0');

/** A file with no header would lose its first unit, and one with a title would gain one. */
export function doubtHeader(header: string[], firstRow: string[], hasGap: boolean): string | undefined {
  const affirm = 'If this is the header, add --as-is.';
  const [first = '', ...others] = filled(header);
  if (REMARK.test(first) || (hasGap && others.length === 0)) {
    return `${quote(first)} looks like a title. ${TITLE_REMEDY} ${affirm}`;
  }
  const isData = (name: string, at: number) =>
    VALUE.test(name.slice(0, 200)) || shapeOf(name) === shapeOf(firstRow[at]?.trim() ?? '');
  const data = header.map((name) => name.trim()).find((name, at) => name && isData(name, at));
  const remedy = `Add a header, or name the columns with --columns. ${affirm}`;
  return data && `${quote(data)} looks like data, not the name of a column. ${remedy}`;
}

export function doubtFirstRow(cells: string[]): string | undefined {
  const values = filled(cells);
  if (cells[0]?.trim() || !values.every((value) => MEASURE.test(value))) return undefined;
  return `this row looks like a second header, with measures such as ${quote(values[0] ?? '')}. ${ROW_REMEDY}`;
}

export function doubtLastRow(cells: string[]): string | undefined {
  const [label = '', ...sums] = filled(cells);
  if (!TOTAL.test(label) || sums.length === 0 || !sums.every((sum) => /\d/.test(sum))) return undefined;
  return `this row looks like a total. ${ROW_REMEDY}`;
}

function formatLike(text: string): string | undefined {
  if (/^\s*\{\s*"/.test(text)) return 'jsonl';
  if (/^\s*\[\s*($|["{[]|-?\d+\s*,)/.test(text)) return 'json';
  if (/\S\t+\S/.test(text)) return 'tsv';
  return NAMES.test(text) ? 'csv' : undefined;
}

/** For a file whose format nobody has named. */
export function doubtFirstLine(text: string): string | undefined {
  const format = formatLike(text.slice(0, 1000));
  const remedy = `Add --items-format ${format}, or --items-format lines to take each line as text.`;
  return format && `${quote(text)} looks like ${format.toUpperCase()}. ${remedy}`;
}

/** Nobody can see these, and a file's name may end in one all the same. */
export function doubtLine(text: string): string | undefined {
  if (text.trimEnd().length === text.length) return undefined;
  return `${quote(text)} ends in white space. Add --trim to drop it, or --as-is to keep it.`;
}
