// Finds rows and lines that could be taken as they stand, but are probably a mistake. Each function returns the cause
// and the remedy, or undefined. None ever changes an item, and `--as-is` turns them all off.
import { shorten } from '../terminal/printable.ts';
import { isPaddedTitle, judgeFirstRow } from './header-evidence.ts';
import type { Row } from './rows.ts';

const REMARK = /^(# |```)/;
const MEASURE = /^(\[\D{1,12}\]|\(\D{1,12}\)|\p{Sc}|%|°[CF]|[kcm]?[gm]|m?s|USD|EUR|GBP)$/u;
const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt|totaa?le?|итого|合計|合计):?$/i;
const NAMES = /^"?[\p{L}_][\p{L}\d_ ]*"?([,;]"?[\p{L}_][\p{L}\d_ ]*"?)+$/u;

export const TITLE_REMEDY = 'If a title stands above the header, add --header-line with the line of the header.';
const ROW_REMEDY = 'Remove it, or add --as-is to make it a unit.';

export const quote = (text: string): string => JSON.stringify(shorten(text, 60));
const filled = (cells: string[]): string[] => cells.map((cell) => cell.trim()).filter(Boolean);
const cellsOf = (rows: Row[]): string[][] => rows.map(({ cells }) => cells);

/**
 * Finds a first row that seems not to be a header. A file with no header would lose its first unit, and a file with a
 * title would gain one.
 */
export function findHeaderMistake({ cells, line }: Row, below: Row[]): string | undefined {
  const affirm = `If this is the header, add --header-line ${line}.`;
  const [first = '', ...others] = filled(cells);
  const standsApart = others.length === 0 && cells[0] !== '' && (below[0]?.line ?? 0) > line + 1;
  if (REMARK.test(first) || standsApart || isPaddedTitle(cells, cellsOf(below))) {
    return `${quote(first)} looks like a title. ${TITLE_REMEDY} ${affirm}`;
  }
  const judgement = judgeFirstRow(cells, cellsOf(below));
  if (judgement?.is !== 'data') return undefined;
  const remedy = `Add a header, or name the columns with --columns. ${affirm}`;
  return `${quote(judgement.cell)} looks like data, not the name of a column. ${remedy}`;
}

/** Finds a first row that seems to be a header although `--columns` is given, which would make that row a unit. */
export function findUnwantedHeader({ cells, line }: Row, below: Row[], columns: string[]): string | undefined {
  const judgement = judgeFirstRow(cells, cellsOf(below));
  const names = new Set(filled(columns).map((name) => name.toLowerCase()));
  const named = filled(cells).find((cell) => names.has(cell.toLowerCase()));
  const name = named ?? (judgement?.is === 'header' ? judgement.cell : undefined);
  if (name === undefined) return undefined;
  const remedy = `Add --header-line ${line} to put --columns in its place, or --as-is to make it a unit.`;
  return `this row looks like a header, with names such as ${quote(name)}. ${remedy}`;
}

export function findSecondHeader(cells: string[]): string | undefined {
  const values = filled(cells);
  if (cells[0]?.trim() || values.length === 0 || !values.every((value) => MEASURE.test(value))) return undefined;
  return `this row looks like a second header, with measures such as ${quote(values[0] ?? '')}. ${ROW_REMEDY}`;
}

export function findTotalRow(cells: string[]): string | undefined {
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

/**
 * Finds a first line that looks like CSV or JSON, in a file that would be read as plain lines only because no format
 * was named.
 */
export function findUnnamedFormat(text: string): string | undefined {
  const format = formatLike(text.slice(0, 1000));
  const remedy = `Add --items-format ${format}, or --items-format lines to take each line as text.`;
  return format && `${quote(text)} looks like ${format.toUpperCase()}. ${remedy}`;
}
