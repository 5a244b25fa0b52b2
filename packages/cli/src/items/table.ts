import type { TextFile } from '../files/text.ts';
import type { ItemFlags } from '../job-flags.ts';
import { plural } from '../views/wording.ts';
import { doubtFirstRow, doubtHeader, doubtLastRow, quote, TITLE_REMEDY } from './doubts.ts';
import { checkSize } from './item-size.ts';
import { readRows } from './rows.ts';

const isBlank = (cell: string): boolean => cell.trim() === '';

/** The columns of a table, which turn its rows into items. A fault is thrown for the row at `line()`. */
class Header {
  readonly #file: TextFile;
  readonly #line: number | undefined;
  readonly #names: string[];
  /** Copies of one object share its shape, and its own `__proto__` is a field like any other. */
  readonly #blankItem: Record<string, string>;
  readonly #namesLength: number;
  /** Typed by hand as `a, b, c`: the spaces are layout. */
  readonly #isPadded: boolean;
  /** Files joined with `cat` bring their headers along. */
  readonly #refusesRepeats: boolean;

  constructor(file: TextFile, cells: string[], line: number | undefined, { trim, asIs }: ItemFlags) {
    this.#file = file;
    this.#line = line;
    const names = cells.map((cell) => cell.trim());
    this.#names = names.slice(0, names.findLastIndex(Boolean) + 1);
    const isSpaced = (cell: string, at: number) => at === 0 || !names[at] || cell.startsWith(' ');
    const isTyped = line !== undefined && this.#names.length > 1 && cells.every(isSpaced);
    this.#isPadded = trim || (isTyped && !asIs);
    this.#refusesRepeats = line !== undefined && !asIs;
    const named = names.filter(Boolean);
    this.#blankItem = Object.fromEntries(named.map((name) => [name, '']));
    this.#namesLength = named.join('"":"",').length;
    const seen = new Set<string>();
    const twice = named.find((name) => seen.size === seen.add(name).size);
    if (twice) throw file.fault(`two columns are named ${quote(twice)}. Rename one, or name all with --columns.`, line);
    if (line !== undefined && !asIs) this.#refuseLateQuotes(cells, () => line);
  }

  itemOf(cells: string[], line: () => number): Record<string, string> {
    const names = this.#names;
    if (this.#isPadded) this.#refuseLateQuotes(cells, line);
    if (cells.length < names.length) {
      const remedy = 'Give it the missing cells, even if empty, or remove it if it is a note.';
      throw this.#file.fault(`this row has ${plural(cells.length, 'cell')}, not ${names.length}. ${remedy}`, line());
    }
    const item = { ...this.#blankItem };
    let characters = this.#namesLength;
    for (let at = 0; at < cells.length; at++) {
      const [name, cell] = [names[at], cells[at] as string];
      characters += cell.length;
      if (name) item[name] = this.#isPadded ? cell.trim() : cell;
      else if (!isBlank(cell)) throw this.#unnamed(cell, at, line());
    }
    if (this.#refusesRepeats && names.every((name, at) => name === cells[at]?.trim())) {
      throw this.#file.fault('the header stands here again. Remove this row, or add --as-is.', line());
    }
    checkSize(this.#file, item, characters, line);
    return item;
  }

  #unnamed(cell: string, at: number, line: number): Error {
    const header = this.#line === undefined ? '--columns' : `the header on line ${this.#line}`;
    const remedy = `Name it, or put a cell that holds the delimiter in quotes. ${TITLE_REMEDY}`;
    return this.#file.fault(`${quote(cell)} is in column ${at + 1}, which has no name in ${header}. ${remedy}`, line);
  }

  #refuseLateQuotes(cells: string[], line: () => number): void {
    const late = cells.find((cell) => /^ +"/.test(cell));
    if (late) throw this.#file.fault(`a space stands before the opening quote of ${late.trim()}. Remove it.`, line());
  }
}

interface Row {
  cells: string[];
  line: number;
}

/** Each row that is not blank is an item: an object of text, under the names in the header. */
export async function* readTable(file: TextFile, flags: ItemFlags, prefersTab: boolean): AsyncGenerator<unknown[]> {
  const { columns, headerLine, delimiter = prefersTab && columns ? '\t' : undefined } = flags;
  const refuse = (doubt: string | undefined, line: number) => {
    if (doubt && !flags.asIs) throw file.fault(doubt, line);
  };
  let header = columns && new Header(file, columns, undefined, flags);
  let headerRow: Row | undefined;
  let lastRow: Row | undefined;
  const checkHeader = (first: Row | undefined) => {
    if (!headerRow || headerLine) return;
    const hasGap = first !== undefined && first.line > headerRow.line + 1;
    refuse(doubtHeader(headerRow.cells, first?.cells ?? [], hasGap), headerRow.line);
  };

  for await (const { rows, lineOf } of readRows(file, { delimiter, prefersTab, firstLine: headerLine ?? 1 })) {
    const items: unknown[] = [];
    let at = 0;
    let lastAt = -1;
    const line = () => lineOf(at);
    for (; at < rows.length; at++) {
      const cells = rows[at] as string[];
      if (cells.every(isBlank)) continue;
      if (!header) {
        headerRow = { cells, line: line() };
        header = new Header(file, cells, headerRow.line, flags);
        continue;
      }
      if (!lastRow) {
        lastRow = { cells, line: line() };
        checkHeader(lastRow);
        refuse(doubtFirstRow(cells), lastRow.line);
      }
      items.push(header.itemOf(cells, line));
      lastAt = at;
    }
    if (lastAt >= 0) lastRow = { cells: rows[lastAt] as string[], line: lineOf(lastAt) };
    yield items;
  }
  if (lastRow) refuse(doubtLastRow(lastRow.cells), lastRow.line);
  else checkHeader(undefined);
}
