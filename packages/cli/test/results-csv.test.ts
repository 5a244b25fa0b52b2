import Papa from 'papaparse';
import { expect, test, vi } from 'vitest';
import { writeCsv } from '../src/views/results-csv.ts';

/** The rows that `results --csv` prints. The units are read twice, and may have changed by the second time. */
async function rowsFor(units, laterUnits = units) {
  const readings = [units, laterUnits];
  async function* read() {
    yield* readings
      .shift()
      .map((unit, index) => ({ index, state: 'succeeded', item: null, result: null, error: null, ...unit }));
  }
  let text = '';
  const output = vi.spyOn(process.stdout, 'write').mockImplementation((chunk, done) => {
    text += chunk;
    done();
    return true;
  });
  await writeCsv(read, units !== laterUnits).finally(() => output.mockRestore());
  return Papa.parse(text, { delimiter: ',', header: true, skipEmptyLines: true }).data;
}

test('each field of any unit gets a column, and a value that is no object is kept whole', async () => {
  const error = { name: 'Error', message: 'Said "no",\ntwice' };
  expect(await rowsFor([{ result: { a: 1 } }, { result: { b: [2] } }, { result: 'text' }, { error }])).toMatchObject([
    { index: '0', 'result.a': '1', 'result.b': '', result: '' },
    { index: '1', 'result.a': '', 'result.b': '[2]', result: '' },
    { index: '2', 'result.a': '', 'result.b': '', result: 'text' },
    { index: '3', error: 'Error: Said "no",\ntwice' },
  ]);
});

test('a result whose fields appeared after the columns were chosen is not lost', async () => {
  const rows = await rowsFor([{ result: { a: 1 } }], [{ result: { a: 1, late: 2 } }]);
  expect(rows).toMatchObject([{ 'result.a': '', result: '{"a":1,"late":2}' }]);
});

test('text that a spreadsheet would run is marked as text, and a negative number is left alone', async () => {
  const rows = await rowsFor(['=1+1', ' @SUM(A1)', '＝1', '-2+3', '-2.5', -7].map((item) => ({ item })));
  expect(rows.map(({ item }) => item)).toEqual(["'=1+1", "' @SUM(A1)", "'＝1", "'-2+3", '-2.5', '-7']);
});
