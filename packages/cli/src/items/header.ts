import type { TextFile } from '../files/text.ts';
import type { ItemFlags } from '../job-flags.ts';
import { plural } from '../views/wording.ts';
import { checkSize } from './item-size.ts';
import { quote, TITLE_REMEDY } from './likely-mistakes.ts';
import { isBlank, type Row } from './rows.ts';

/** A column with no name gets one from its position, as `column1`, and a name that comes again a count, as `men_2`. */
function uniqueNames(written: string[]): string[] {
  const taken = new Set(written);
  const counts = new Map<string, number>();
  const seen = new Set(['']);
  return written.map((own, at) => {
    if (seen.size < seen.add(own).size) return own;
    const base = own || `column${at + 1}`;
    let [name, count] = [base, counts.get(base) ?? 1];
    while (taken.has(name)) name = `${base}_${++count}`;
    counts.set(base, count);
    taken.add(name);
    return name;
  });
}

/** The columns of a table, which turn its rows into items. */
export class Header {
  readonly #file: TextFile;
  readonly #flags: ItemFlags;
  /** The row that heads the table, if the file has one. */
  readonly #row: Row | undefined;
  readonly #written: string[];
  /** Undefined for a column that `--columns` leaves out. */
  readonly #names: (string | undefined)[];
  /**
   * The object that each item is copied from. The copies share one shape, which is fast, and a column named `__proto__`
   * stays an ordinary field.
   */
  readonly #blankItem: Record<string, string>;
  readonly #fewestCells: number;
  readonly #namesLength: number;
  /** True for a table typed by hand as `a, b, c`, whose spaces are layout and not data. */
  readonly #isPadded: boolean;

  /** `sample` is the first rows below the header. */
  constructor(file: TextFile, row: Row | undefined, sample: Row[], flags: ItemFlags) {
    this.#file = file;
    this.#flags = flags;
    this.#row = row;
    this.#written = row?.cells.map((cell) => cell.trim()) ?? [];
    const given = flags.columns?.map((name) => name.trim()) ?? this.#written;
    this.#names = uniqueNames(given).map((name, at) => (flags.columns && !given[at] ? undefined : name));
    this.#fewestCells = given.findLastIndex(Boolean) + 1;
    // An unnamed column that looks empty is a spacer, and makes a field only in a row that fills it.
    const hasValues = (at: number) => sample.some(({ cells }) => !isBlank(cells[at] ?? ''));
    const fields = this.#names.flatMap((name, at) => (name && (given[at] || hasValues(at)) ? name : []));
    this.#blankItem = Object.fromEntries(fields.map((name) => [name, '']));
    this.#namesLength = fields.join('"":"",').length;

    const [, ...later] = row?.cells.map((cell, at) => isBlank(cell) || (cell[0] === ' ' && !row.isQuoted(at))) ?? [];
    const isTyped = this.#written.slice(1).some(Boolean) && later.every(Boolean);
    this.#isPadded = flags.trim ?? (isTyped && !flags.asIs);
    if (row && !flags.asIs) this.#refuseLateQuotes(row);
  }

  itemOf(row: Row): Record<string, string> {
    const { cells } = row;
    const names = this.#names;
    if (this.#isPadded) this.#refuseLateQuotes(row);
    if (cells.length < this.#fewestCells) {
      const remedy = 'Give it the missing cells, even if empty, or remove it if it is a note.';
      throw this.#file.fault(
        `this row has ${plural(cells.length, 'cell')}, not ${this.#fewestCells}. ${remedy}`,
        row.line,
      );
    }
    // In a row that is longer than the header, a stray delimiter may have pushed a cell into an unnamed column.
    const mostCells = cells.length > names.length ? this.#fewestCells : names.length;
    const item = { ...this.#blankItem };
    let characters = this.#namesLength;
    for (let at = 0; at < cells.length; at++) {
      const [name, cell] = [at < mostCells && names[at], cells[at] as string];
      characters += cell.length;
      if (!name) {
        if (!isBlank(cell)) throw this.#unnamed(cell, at, row.line);
      } else if (this.#written[at] || !isBlank(cell) || Object.hasOwn(item, name)) {
        item[name] = this.#isPadded && (this.#flags.trim || !row.isQuoted(at)) ? cell.trim() : cell;
      }
    }
    // Files joined with `cat` bring their headers along.
    if (this.#row && !this.#flags.asIs && this.#written.every((name, at) => name === (cells[at]?.trim() ?? ''))) {
      throw this.#file.fault('the header stands here again. Remove this row, or add --as-is.', row.line);
    }
    checkSize(this.#file, item, characters, () => row.line);
    return item;
  }

  #unnamed(cell: string, at: number, line: number): Error {
    const header = this.#row && !this.#flags.columns ? `the header on line ${this.#row.line}` : '--columns';
    const remedy = `Put a cell that holds the delimiter in quotes, or name every column with --columns. ${TITLE_REMEDY}`;
    return this.#file.fault(`${quote(cell)} is in column ${at + 1}, which has no name in ${header}. ${remedy}`, line);
  }

  #refuseLateQuotes(row: Row): void {
    const late = row.cells.find((cell, at) => /^ +"/.test(cell) && !row.isQuoted(at));
    if (late) throw this.#file.fault(`a space stands before the opening quote of ${late.trim()}. Remove it.`, row.line);
  }
}
