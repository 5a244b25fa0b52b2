import type { TextFile } from '../files/text.ts';
import type { ItemFlags } from '../job-flags.ts';
import { shorten } from '../terminal/printable.ts';
import { plural } from '../views/wording.ts';
import { checkSize } from './item-size.ts';
import { readRows } from './rows.ts';

/** A number, date or time; a URL; an e-mail address; a path. */
const VALUE = /^[-+]?\d[\d.,:/ TZ-]*$|:\/\/|\S@\S+\.\w|^(~|\.{1,2})?\/\S|^[A-Z]:\\/;
const TITLE_REMEDY = 'If a title stands above the header, add --header-line with the line of the header.';

const isBlank = (cell: string): boolean => cell.trim() === '';
const quote = (cell: string | undefined): string => JSON.stringify(shorten(cell ?? '', 60));
const shapeOf = (cell: string): string => /\.[a-z]\w{1,7}$/i.exec(cell)?.[0] ?? cell.replace(/\d+/g, '0');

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

  constructor(file: TextFile, cells: string[], line: number | undefined) {
    this.#file = file;
    this.#line = line;
    const names = cells.map((cell) => cell.trim());
    this.#names = names.slice(0, names.findLastIndex(Boolean) + 1);
    this.#isPadded = line !== undefined && cells.some((cell, at) => names[at] && cell !== names[at]);
    const named = names.filter(Boolean);
    this.#blankItem = Object.fromEntries(named.map((name) => [name, '']));
    this.#namesLength = named.join('"":"",').length;
    const seen = new Set<string>();
    const twice = named.find((name) => seen.size === seen.add(name).size);
    if (twice) throw file.fault(`two columns are named ${quote(twice)}. Rename one, or name all with --columns.`, line);
    if (line !== undefined) this.#refuseLateQuotes(cells, () => line);
  }

  /** A file with no header would otherwise lose its first unit without a word. */
  refuseIfData(firstRow: string[] = []): void {
    const isData = (name: string, at: number) => VALUE.test(name) || shapeOf(name) === shapeOf(firstRow[at] ?? '');
    const suspect = this.#names.find((name, at) => name && isData(name, at));
    if (!suspect) return;
    const remedy = `Add a header, or name the columns with --columns. If this is the header, add --header-line ${this.#line}.`;
    throw this.#file.fault(`${quote(suspect)} looks like data, not the name of a column. ${remedy}`, this.#line);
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
    if (this.#line !== undefined && names.every((name, at) => name === cells[at]?.trim())) {
      throw this.#file.fault('the header stands here again. Remove this row.', line());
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

/** Each row that is not blank is an item: an object of text, under the names in the header. */
export async function* readTable(file: TextFile, flags: ItemFlags, delimiter?: string): AsyncGenerator<unknown[]> {
  let header = flags.columns && new Header(file, flags.columns, undefined);
  let isDoubted = !flags.columns && !flags.headerLine;
  const layout = { delimiter: flags.delimiter ?? delimiter, firstLine: flags.headerLine ?? 1 };
  for await (const { rows, lineOf } of readRows(file, layout)) {
    const items: unknown[] = [];
    let at = 0;
    const line = () => lineOf(at);
    for (; at < rows.length; at++) {
      const cells = rows[at] as string[];
      if (cells.every(isBlank)) continue;
      if (!header) {
        header = new Header(file, cells, line());
        continue;
      }
      if (isDoubted) header.refuseIfData(cells);
      isDoubted = false;
      items.push(header.itemOf(cells, line));
    }
    yield items;
  }
  if (isDoubted) header?.refuseIfData();
}
