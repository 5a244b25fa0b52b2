import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readItems } from '../src/items/read-items.ts';
import { openShell } from './shell.ts';

const { write } = openShell();

async function read(name: string, content, flags = {}) {
  const items = [];
  for await (const item of readItems(write(name, content), flags)) items.push(item);
  return items;
}

const SAVED_AS = {
  'as it is': (text) => text,
  'with CRLF and a byte-order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'with CR alone': (text) => text.replaceAll('\n', '\r'),
  'as UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'with blank lines': (text) => `\n${text.replaceAll('\n', '\n\n')}`,
  'with no last line break': (text) => text.trimEnd(),
};
const PEOPLE = [
  { name: 'Zoë', zip: '007' },
  { name: 'Smith, "Jo"', zip: '1e5' },
];

describe.each([
  ['a.csv', 'name,zip\nZoë,007\n"Smith, ""Jo""",1e5\n', PEOPLE],
  ['semicolons.CSV', 'name;zip;\nZoë;007;\n;;\n"Smith, ""Jo""";1e5;\n', PEOPLE],
  ['a.tsv', 'name\tzip\nZoë\t007\nSmith, "Jo"\t1e5\n', PEOPLE],
  ['a.jsonl', `${PEOPLE.map((person) => JSON.stringify(person)).join('\n')}\n`, PEOPLE],
  ['a.json', `${JSON.stringify(PEOPLE, null, 2)}\n`, PEOPLE],
  ['a.txt', 'a b; $(x)\n007\nZoë\'s "file".txt\n', ['a b; $(x)', '007', 'Zoë\'s "file".txt']],
])('%s gives the same items', (name, text, items) => {
  test.each(Object.entries(SAVED_AS))('%s', async (_, save) => expect(await read(name, save(text))).toEqual(items));
});

test.each([
  ['a.csv', 'sep=;\nname;zip\nAnn;1,5\n', {}, [{ name: 'Ann', zip: '1,5' }]],
  ['a.csv', 'name, zip\nAnn, 007\n', {}, [{ name: 'Ann', zip: '007' }]],
  ['a.csv', 'Sales\n\nname,zip\nAnn,007\n', { headerLine: 3 }, [{ name: 'Ann', zip: '007' }]],
  ['a.txt', 'Ann|007\n', { columns: ['name', 'zip'], delimiter: '|' }, [{ name: 'Ann', zip: '007' }]],
  ['a.csv', '__proto__,b\nx,y\n', {}, [JSON.parse('{"__proto__":"x","b":"y"}')]],
  ['a.txt', Buffer.from('Zoë\n', 'latin1'), { encoding: 'windows-1252' }, ['Zoë']],
  ['a.txt', ' a \n\tb c\u00a0\r\n', {}, ['a', 'b c']],
  ['a.txt', ' a \n', { trim: false }, [' a ']],
  ['a.csv', ' a\r\n\0\0 \0b,c\r', { null: true }, [' a\r\n', ' ', 'b,c\r']],
  ['a.csv', 'a,b\r\n"1\r\n2\n3\r4\r",x\n', {}, [{ a: '1\r\n2\n3\r4\r', b: 'x' }]],
  [
    'a.csv',
    '"a"," b"\nx," ""y"" "\nv, w\n',
    {},
    [
      { a: 'x', b: ' "y" ' },
      { a: 'v', b: ' w' },
    ],
  ],
  ['a.csv', 'a, b\n" ""x"" " , y\n', {}, [{ a: ' "x" ', b: 'y' }]],
  ['a.csv', 'a,b\n" ",\n ,\n', {}, [{ a: ' ', b: '' }]],
  ['a.csv', 'a,b\n" x ", y\n', { trim: true }, [{ a: 'x', b: 'y' }]],
  ['a.csv', 'a, b\nx, y\n', { trim: false }, [{ a: 'x', b: ' y' }]],
  ['a.csv', 'men,men\n1,2\n', { columns: ['m1', 'm2'], headerLine: 1 }, [{ m1: '1', m2: '2' }]],
  ['a.txt', ' a \n', { asIs: true }, [' a ']],
  ['a.txt', '{"a":1}\n', { itemsFormat: 'lines' }, ['{"a":1}']],
])('%s holding %j, with %j', async (name, content, flags, items) => {
  expect(await read(name, content, flags)).toEqual(items);
});

test.each([
  ['a pandas export', ',path,size\n0,a.jpg,10\n1,b.jpg,20\n', { column1: '0', path: 'a.jpg', size: '10' }],
  ['an R export', '"","x"\n"1","a"\n"2","b"\n', { column1: '1', x: 'a' }],
  ["R's write.table", '"x","n"\n"1","a",5\n"2","b",6\n', { column1: '1', x: 'a', n: '5' }],
  ['a frame with no names', ',0,1\n0,5,6\n1,7,8\n', { column1: '0', 0: '5', 1: '6' }],
  ['the same with no index', '0,1\n0.5,6\n0.7,8\n', { 0: '0.5', 1: '6' }],
  ['two levels of index', ',,n\na,x,1\na,y,2\n', { column1: 'a', column2: 'x', n: '1' }],
  ['an unnamed last column', 'a,b,\n1,2,\n3,4,note\n', { a: '1', b: '2', column3: '' }],
  ['an empty column', 'a,,b,\n1,,2,\n', { a: '1', b: '2' }],
  ['repeated names', 'n,n,n_2,n\n1,2,3,4\n', { n: '1', n_3: '2', n_2: '3', n_4: '4' }],
  ['a name that an unnamed column would get', ',column1\n1,2\n', { column1_2: '1', column1: '2' }],
  ['years', 'land,2019,2020\nPeru,4100,4200\nChad,3100,3200\n', { land: 'Peru', 2019: '4100', 2020: '4200' }],
  ['one year', 'land,2019\nPeru,4.5\n', { land: 'Peru', 2019: '4.5' }],
  ['dates', 'land,1/22/20\nPeru,4\n', { land: 'Peru', '1/22/20': '4' }],
  ['numbers beside a name', 'dose,10,20\n1,5,6\n', { dose: '1', 10: '5', 20: '6' }],
  ['a name like its values', 'x1,size\nx2,5\n', { x1: 'x2', size: '5' }],
])('a header is read with %s', async (_, content, first) => {
  const items = await read('a.csv', content);
  expect([items[0], items.length]).toEqual([first, content.split('\n').length - 2]);
});

test.each([
  ['town,men,men\nNorth,1,2\n', 'a,b,c', 'men'],
  ['Name,City\nAnn,Oslo\n', 'name,town', 'Name'],
  [',x\n0,a\n1,b\n', 'a,b', 'x'],
])('--columns does not make a unit of the header in %j', async (content, names, name) => {
  const columns = names.split(',');
  await expect(read('a.csv', content, { columns })).rejects.toThrow(`such as "${name}". Add --header-line 1`);
  const rows = content.split('\n').length - 2;
  expect(await read('a.csv', content, { columns, headerLine: 1 })).toHaveLength(rows);
  expect(await read('a.csv', content, { columns, asIs: true })).toHaveLength(rows + 1);
});

test.each([
  ['a padded title', 'a.csv', 'Sales,\nname,zip\nAnn,1\n', /line 1: "Sales" looks like a title/],
  ['a title of two cells', 'a.csv', 'Sales,May,\nname,zip,n\nAnn,1,2\n', /line 1: "Sales" looks like a title/],
  ['no header, and a year', 'a.csv', 'Ann,1990\nBo,1985\n', /line 1: "1990" looks like data/],
  ['no header, and a missing value', 'a.csv', 'Ann,NA,3\nBo,2,4.5\n', /line 1: "3" looks like data/],
  [
    'a stray delimiter before an empty column',
    'a.csv',
    'name,zip,\nAnn,1,\nSmith, Jo,2,\n',
    /line 3: "2" is in column 3/,
  ],
  ['a list from find -print0', 'a.txt', 'a\0b\0', /line 1: .*--null/],
  ['a title', 'a.csv', 'Sales\nname,zip\nAnn,1\n', /line 1: .*--header-line/],
  ['no header', 'a.csv', 'a.jpg,1\nb.jpg,2\n', /line 1: "a.jpg" looks like data.*--columns/],
  ['a total', 'a.csv', 'name,sum\nAnn,1\nTotal,1\n', /line 3: .*total/],
  ['a short row', 'a.csv', 'name,zip\n"A\nnn",1\nBo\n', /line 4: this row has 1 cell, not 2/],
  ['a long row', 'a.csv', 'name,zip\nAnn,1\nSmith, Jo,2\n', /line 3: "2" is in column 3/],
  ['an open quote', 'a.csv', 'name,zip\nAnn,1\n"Bo,2\n', /line 3: a quote is never closed/],
  ['a second header', 'a.csv', 'name,zip\nAnn,1\nname,zip\n', /line 3: the header stands here again/],
  ['two possible delimiters', 'a.csv', 'a,b;c\n1,2;3\n', /--delimiter ',' or --delimiter ';'/],
  ['only a header', 'a.csv', 'name,zip\n', /holds no items/],
  ['another encoding', 'a.txt', Buffer.from('a\nZoë b\n', 'latin1'), /line 2: it is not UTF-8.*--encoding/],
  ['a table under another name', 'a.txt', 'name,zip\nAnn,1\n', /line 1: .*--items-format csv/],
  ['a line that is too long', 'a.txt', `a\n${'x'.repeat(300_000)}\n`, /line 2: .*256 KiB/],
  ['a line with no end', 'a.txt', `a\n${'x'.repeat(3_000_000)}`, /line 2: .*256 KiB/],
  ['an id that would be rounded', 'a.jsonl', '1\n{"id":9007199254740993}\n', /line 2: .*would become 9007199254740992/],
  ['the same in a list', 'a.json', '[\n9007199254740993\n]', /line 2: .*would become/],
  ['a comment', 'a.json', '// hello\n[1]', /line 1: this is not valid JSON: Unexpected "\/"\. Look/],
  ['an object', 'a.json', '{"items": [1]}', /line 1: this is not a list/],
  ['a list that was cut short', 'a.json', '[1,\n2,', /never closed/],
  ['a workbook', 'a.xlsx', 'PK', /Save or unpack it as CSV/],
])('%s gets a message', async (_, name, content, message) => {
  await expect(read(name, content)).rejects.toMatchObject({
    code: 'invalid_input',
    message: expect.stringMatching(message),
  });
});

test('any table comes back cell for cell, wherever its pieces are cut', async () => {
  const cell = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '"', ',', ';', '\n', '\r', '\t', ' ', '0') });
  const tables = fc.array(fc.record({ left: cell.map((text) => `x${text}`), right: cell }), { minLength: 1 });
  const property = fc.asyncProperty(tables, fc.constantFrom(',', ';'), async (some, delimiter) => {
    const rows = Array.from({ length: 8000 }, (_, at) => some[at % some.length]);
    const lines = rows.map((row) =>
      [row.left, row.right].map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter),
    );
    const items = await read('a.csv', `left${delimiter}right\r\n${lines.join('\r\n')}`, { headerLine: 1 });
    expect(JSON.stringify(items)).toBe(JSON.stringify(rows));
  });
  await fc.assert(property, { seed: 7, numRuns: 8 });
});

test('a fault far into a file has the right line', async () => {
  const text = `name,zip\r\n${'"A\r\nnn",1\r\nBo,2\r\n'.repeat(20_000)}short\r\n`;
  await expect(read('a.csv', text)).rejects.toThrow('line 60002:');
});
