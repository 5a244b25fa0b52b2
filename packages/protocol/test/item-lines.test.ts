import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkItemLine, encodeItem } from '../src/json.ts';

test('any JSON line means the same afterwards, and holds no line break', () => {
  const property = fc.property(fc.json(), fc.constantFrom('', ' ', '\r'), (json, padding) => {
    const kept = checkItemLine(json + padding, 0);
    expect([JSON.stringify(JSON.parse(kept)), /[\r\n]/.test(kept)]).toEqual([JSON.stringify(JSON.parse(json)), false]);
  });
  fc.assert(property, { seed: 11, numRuns: 1000 });
});

test.for([
  ['{"a":', 'items[7] is not JSON'],
  ['[1e999]', 'In items[7], the number 1e999 would become Infinity'],
  ['{"id":4611686018427387905}', 'In items[7], the number 4611686018427387905 would become'],
  [`${'['.repeat(65)}${']'.repeat(65)}`, 'nested more than 64 levels'],
  [JSON.stringify('€'.repeat(90_000)), 'over the limit of 256 KiB'],
])('a line that cannot be stored is refused: %#', ([line, message]) => {
  expect(() => checkItemLine(line, 7)).toThrow(message);
});

test('a date is sent as text, and one that JSON would turn into null is refused', () => {
  expect(encodeItem([new Date(0)], 7)).toBe('["1970-01-01T00:00:00.000Z"]');
  expect(() => encodeItem([new Date('soon')], 7)).toThrow('items[7] holds an invalid Date');
});
