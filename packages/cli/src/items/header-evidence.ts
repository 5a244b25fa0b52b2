// Whether a table's first row names its columns or is data, judged by comparing it with the rows below.

const YEAR = /^(1[6-9]|20)\d\d$/;
/** How programs spell a missing value. */
const MISSING = /^(|na|n\/a|#n\/a|nan|null|none|\\n|[-?.])$/i;
const LONGEST_JUDGED = 200;
/**
 * The kinds of value in a cell. The first pattern that matches gives the kind, and a cell that matches none is text.
 */
const KINDS = {
  number: /^[-+]?\p{Sc}?(\d[\d,]*\.?\d*|\.\d+)(e[-+]?\d+)?%?$/iu,
  // Dates, times, and several numbers in one cell.
  digits: /^[-+]?\d[\d.,:/ TZe+-]*$/,
  address: /:\/\/|\S@\S+\.\w/,
  file: /^(~|\.{1,2})?\/\S|^[A-Z]:\\|\S\.([a-z][a-z\d]{1,3}|JPE?G|PNG|PDF|TIFF?|CSV|TXT|parquet|jsonl)$/,
};

const kindOf = (cell: string): string =>
  Object.entries(KINDS).find(([, pattern]) => pattern.test(cell.slice(0, LONGEST_JUDGED)))?.[0] ?? 'text';
const isValue = (cell: string): boolean => kindOf(cell) !== 'text';
const shapeOf = (cell: string): string => cell.replace(/\d+/g, '0');
const most = (cells: string[], test: (cell: string) => boolean) => cells.filter(test).length > cells.length / 2;

/**
 * What one column says of its first cell. A single `name` makes the row a header. `likelyName` is a value unlike those
 * below it, such as a year above amounts.
 */
type Evidence = 'name' | 'likelyName' | 'data' | undefined;

function evidenceOf(top: string, column: string[], hasYears: boolean): Evidence {
  const below = column.filter((cell) => !MISSING.test(cell));
  if (MISSING.test(top)) return undefined;
  if (!isValue(top)) {
    if (most(below, isValue)) return 'name';
    const isAlike = below.includes(top) || most(below, (cell) => shapeOf(cell) === shapeOf(top));
    return isAlike ? 'data' : undefined;
  }
  if (below.length === 0) return undefined;
  if (YEAR.test(top)) return most(below, (cell) => (hasYears ? YEAR : /^\d{4}$/).test(cell)) ? 'data' : 'likelyName';
  const isAboveFractions = /^[1-9]\d*$/.test(top) && below.length > 2 && below.every((cell) => /\.\d/.test(cell));
  return below.some((cell) => kindOf(cell) === kindOf(top)) && !isAboveFractions ? 'data' : 'likelyName';
}

/** pandas and R write row labels under an empty name, and pandas numbers the columns that have no names from 0. */
function isDataFrame(top: string[], rows: string[][]): boolean {
  const labels = new Set(rows.map(([label]) => label?.trim()).filter(Boolean));
  if (top[0] === '' && rows.length > 0 && labels.size === rows.length) return true;
  const isNumbered = top.length > 1 && top.every((cell, at) => cell === String(at));
  return isNumbered && (top.length > 3 || rows.some((cells) => cells.some((cell) => !/^\d*$/.test(cell))));
}

/**
 * Whether the first row is a header or data, with a cell that shows this. Undefined where nothing tells, as in a table
 * of plain words.
 */
export type Judgement = { is: 'header' | 'data'; cell: string } | undefined;

export function judgeFirstRow(cells: string[], below: string[][]): Judgement {
  const top = cells.map((cell) => cell.trim());
  // Files joined with `cat` repeat their header.
  const rows = below.filter((row) => top.some((cell, at) => cell !== row[at]?.trim()));
  if (rows.length === 0) return most(top, isValue) ? { is: 'data', cell: top.find(isValue) ?? '' } : undefined;
  const hasYears = top.filter((cell) => YEAR.test(cell)).length > 1;
  const evidence = top.map((cell, at) =>
    evidenceOf(
      cell,
      rows.map((row) => row[at]?.trim() ?? ''),
      hasYears,
    ),
  );
  const showing = (wanted: Evidence) => top.filter((_, at) => evidence[at] === wanted);
  const [names, likelyNames, data] = [showing('name'), showing('likelyName'), showing('data')];
  if (names.length > 0 || likelyNames.length > data.length || isDataFrame(top, rows)) {
    return { is: 'header', cell: names[0] ?? likelyNames[0] ?? top.find(Boolean) ?? '' };
  }
  return data[0] === undefined ? undefined : { is: 'data', cell: data[0] };
}

/** A spreadsheet pads a title with empty cells, so that it passes for a header whose last columns have no names. */
export function isPaddedTitle(cells: string[], rows: string[][]): boolean {
  const widthOf = (row: string[]) => row.findLastIndex((cell) => cell.trim() !== '') + 1;
  const width = widthOf(cells);
  const at = rows.findIndex((row) => widthOf(row) > width && row.length === cells.length);
  const wider = rows[at];
  if (!wider) return false;
  const isLone = cells.filter((cell) => cell.trim() !== '').length === 1;
  const isNamesOnly = wider.every((cell) => cell.trim() !== '' && !isValue(cell.trim()));
  return isLone || (isNamesOnly && judgeFirstRow(wider, rows.slice(at + 1))?.is === 'header');
}
