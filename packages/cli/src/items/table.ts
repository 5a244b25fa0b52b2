import type { TextFile } from '../files/text.ts';
import type { ItemFlags } from '../job-flags.ts';
import { doubtFirstRow, doubtHeader, doubtLastRow, doubtNoHeader } from './doubts.ts';
import { Header } from './header.ts';
import { type Row, readRows } from './rows.ts';

/** How many rows the first is compared with. */
const SAMPLE_ROWS = 30;

/** Each row that is not blank is an item: an object of text, under the names in the header. */
export async function* readTable(file: TextFile, flags: ItemFlags, prefersTab: boolean): AsyncGenerator<unknown[]> {
  const { columns, headerLine, delimiter = prefersTab && columns ? '\t' : undefined } = flags;
  const refuse = (doubt: string | undefined, row: Row) => {
    if (doubt && !flags.asIs) throw file.fault(doubt, row.line);
  };
  let header: Header | undefined;
  let lastRow: Row | undefined;

  const itemsOf = (rows: Row[]): unknown[] => {
    const [top] = rows;
    if (!top) return [];
    if (!header) {
      const below = rows.slice(1, 1 + SAMPLE_ROWS);
      if (!headerLine) refuse(columns ? doubtNoHeader(top, below, columns) : doubtHeader(top, below), top);
      const hasHeader = Boolean(headerLine || !columns);
      header = new Header(file, hasHeader ? rows.shift() : undefined, below, flags);
      if (rows[0]) refuse(doubtFirstRow(rows[0].cells), rows[0]);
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
  if (lastRow) refuse(doubtLastRow(lastRow.cells), lastRow);
}
