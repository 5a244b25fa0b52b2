import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExactJson } from '../src/exact-json.ts';

test.for([
  ['4611686018427387905', '4611686018427387905 would become 4611686018427388000'],
  ['{"a\\\\":[1,-9007199254740993]}', '-9007199254740993 would become -9007199254740992'],
  ['["\\"",4611686018427387904.0]', '4611686018427387904.0 would become 4611686018427388000'],
  ['[true,false,0.1234567890123456789012]', 'would become 0.12345678901234568'],
  ['[1e999]', 'would become Infinity'],
  ['[1E-999]', 'would become 0'],
] as const)('%s is refused', ([json, message]) => {
  expect(() => parseExactJson(json)).toThrow(message);
});

test.for([
  '[9007199254740991,-0.0,0e0,1e18,6.02E+23,1000000000000000000]',
  '[0.10000000000000001,9.9999999999999992e+22,1.000000000000000056e-01]',
  '{"4611686018427387905":"\\"4611686018427387905 1e999"}',
])('%s is read', (json) => {
  expect(parseExactJson(json)).toEqual(JSON.parse(json));
});

test('whatever JSON.stringify wrote is read', () => {
  const property = fc.property(fc.json(), (json) => {
    expect(parseExactJson(json)).toEqual(JSON.parse(json));
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test('an integer anywhere in a text is refused exactly when it would come back as another', () => {
  const property = fc.property(fc.json(), fc.bigInt(-(2n ** 64n), 2n ** 64n), (before, integer) => {
    const read = () => parseExactJson(`[${before},${integer}]`);
    if (String(Number(integer)) === String(integer)) expect(read).not.toThrow();
    else expect(read).toThrow(`the number ${integer} would become`);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
