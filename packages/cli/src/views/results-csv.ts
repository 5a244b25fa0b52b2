import type { UnitResult } from '@spotbatch/sdk';
import Papa from 'papaparse';
import { write } from '../terminal/output.ts';
import { printable } from '../terminal/printable.ts';
import { writeUnits } from './results.ts';

const MOST_COLUMNS = 200;
/**
 * Cells that a spreadsheet would run as a formula. Some spreadsheets trim a cell first, and some accept the full-width
 * signs too.
 */
const FORMULA = /^(?!-\d+(\.\d+)?(e[-+]?\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Without this mark Excel reads UTF-8 as a legacy encoding. */
const BYTE_ORDER_MARK = '\ufeff';

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const cellOf = (value: unknown): unknown => (typeof value === 'object' && value ? JSON.stringify(value) : value);

/** The columns for items or for results: one for each field of an object, and one for any other value, whole. */
class Columns {
  readonly #name: string;
  readonly #fields = new Set<string>();
  #hasWhole: boolean;

  constructor(name: string, mayChange: boolean) {
    this.#name = name;
    this.#hasWhole = mayChange;
  }

  notice(value: unknown): void {
    if (isFields(value)) {
      for (const field of Object.keys(value)) if (this.#fields.size < MOST_COLUMNS) this.#fields.add(field);
    }
    this.#hasWhole ||= value !== null && !this.#fits(value);
  }

  header(): string[] {
    const fields = [...this.#fields].map((field) => `${this.#name}.${field}`);
    return this.#keepsWhole() ? [...fields, this.#name] : fields;
  }

  cells(value: unknown): unknown[] {
    const fits = this.#fits(value);
    const cells = [...this.#fields].map((field) => (fits && Object.hasOwn(value, field) ? cellOf(value[field]) : null));
    return this.#keepsWhole() ? [...cells, fits ? null : cellOf(value)] : cells;
  }

  #keepsWhole(): boolean {
    return this.#hasWhole || this.#fields.size === 0;
  }

  #fits(value: unknown): value is Fields {
    return isFields(value) && Object.keys(value).every((field) => this.#fields.has(field));
  }
}

function row(cells: unknown[]): string {
  const line = Papa.unparse([cells], { escapeFormulae: FORMULA, quotes: (cell) => /[;\t]/.test(cell) });
  return `${process.stdout.isTTY ? printable(line) : line}\r\n`;
}

/** Reads the units twice, first for the columns, so that memory stays bounded. A live job may change in between. */
export async function writeCsv(read: () => AsyncIterable<UnitResult>, isLive: boolean): Promise<void> {
  const [items, results] = [new Columns('item', isLive), new Columns('result', isLive)];
  for await (const unit of read()) {
    items.notice(unit.item);
    results.notice(unit.result);
  }
  await write(BYTE_ORDER_MARK + row(['index', 'state', ...items.header(), ...results.header(), 'error']));
  await writeUnits(read(), ({ index, state, item, result, error }) =>
    row([index, state, ...items.cells(item), ...results.cells(result), error && `${error.name}: ${error.message}`]),
  );
}
