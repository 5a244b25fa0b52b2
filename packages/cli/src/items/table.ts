import type { TextFile } from '../files/text.ts';
import type { ItemFlags } from '../job-flags.ts';
import { Header } from './header.ts';
import { findHeaderMistake, findSecondHeader, findTotalRow, findUnwantedHeader } from './likely-mistakes.ts';
import { type Row, readRows } from './rows.ts';

/** How many rows the first is compared with. */
const SAMPLE_ROWS = 30;

/** R's write.table gives the column of row labels no cell in the header. It puts names and labels in quotes. */
function withLabelColumn(top: Row, below: Row[]): Row {
  const isLabelled = (row: Row) =>
    row.cells.length === top.cells.length + 1 && row.isQuoted(0) && row.cells.at(-1) !== '';
  const isFromR = below.length > 0 && below.every(isLabelled) && top.cells.every((_, at) => top.isQuoted(at));
  return isFromR ? { cells: ['', ...top.cells], line: top.line, isQuoted: () => true } : top;
}

/** Each row that is not blank is an item: an object of text, under the names in the header. */
export async function* readTable(file: TextFile, flags: ItemFlags, prefersTab: boolean): AsyncGenerator<unknown[]> {
  const { columns, headerLine, delimiter = prefersTab && columns ? '\t' : undefined } = flags;
  const refuse = (mistake: string | undefined, row: Row) => {
    if (mistake && !flags.asIs) throw file.fault(mistake, row.line);
  };
  let header: Header | undefined;
  let lastRow: Row | undefined;

  const itemsOf = (rows: Row[]): unknown[] => {
    if (!rows[0]) return [];
    if (!header) {
      const below = rows.slice(1, 1 + SAMPLE_ROWS);
      const top = withLabelColumn(rows[0], below);
      if (!headerLine) refuse(columns ? findUnwantedHeader(top, below, columns) : findHeaderMistake(top, below), top);
      const hasHeader = Boolean(headerLine || !columns);
      if (hasHeader) rows.shift();
      header = new Header(file, hasHeader ? top : undefined, below, flags);
      if (rows[0]) refuse(findSecondHeader(rows[0].cells), rows[0]);
    }
    lastRow = rows.at(-1);
    return rows.map(header.itemOf, header);
  };

  let held: Row[] = [];
  for await (const rows of readRows(file, { delimiter, prefersTab, firstLine: headerLine ?? 1 })) {
    held = held.concat(rows);
    if (header || held.length > SAMPLE_ROWS) yield itemsOf(held.splice(0));
  }
  yield itemsOf(held);
  if (lastRow) refuse(findTotalRow(lastRow.cells), lastRow);
}
