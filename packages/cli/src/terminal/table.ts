import { oneLine } from './printable.ts';

const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';

/** Aligned columns with no borders: one line a row, for `grep` and `awk`. */
export async function table<Row>(rows: Row[], columns: Record<string, (row: Row) => string | number>): Promise<string> {
  const { default: Table } = await import('cli-table3');
  const drawn = new Table({
    head: Object.keys(columns),
    chars: { ...Object.fromEntries(BORDERS.split(' ').map((border) => [border, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  drawn.push(...rows.map((row) => Object.values(columns).map((cell) => oneLine(String(cell(row))))));
  return drawn.toString().replace(/ +$/gm, '');
}
