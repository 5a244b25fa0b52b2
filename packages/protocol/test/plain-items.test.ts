import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPlainItem } from '../dist/json.js';

test('lines and rows of text are plain, up to a size that surely fits', () => {
  expect(['"a b"', '{"id":"007","name":"Zoë"}'].every(isPlainItem)).toBe(true);
  expect(isPlainItem(JSON.stringify('€'.repeat(90_000)))).toBe(false);
});

test('no damage to a plain item gives one that passes and is not JSON', () => {
  const damage = fc.string({ unit: fc.constantFrom(...'"\\{}[]:,a1 \t\r\n\0'), maxLength: 3 });
  const items = fc.constantFrom('"ab"', '{"a":"b","c":"d"}');
  const property = fc.property(items, fc.nat(17), fc.nat(2), damage, (item, at, removed, added) => {
    const text = item.slice(0, at) + added + item.slice(at + removed);
    if (isPlainItem(text)) expect(() => JSON.parse(text)).not.toThrow();
  });
  fc.assert(property, { seed: 11, numRuns: 5000 });
});
