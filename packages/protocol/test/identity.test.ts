import { expect, test } from 'vitest';
import { idempotencyKey, itemDigest } from '../src/identity.ts';

test("an item's key never changes, as users' systems hold it", () => {
  const job = [
    { team: 'books', id: 'pay' },
    { origin: null, identity: { sources: [] } },
  ];
  // printf '{"sum":5,"to":"zoë"}' | sha256sum
  expect(idempotencyKey(...job, { index: 7, item: '{"to":"zoë","sum":5}', itemNote: [2] })).toBe(
    'books/pay/ef865b23b45c316bb3e3159310e66ce1-2',
  );
});

test('equal JSON values have one digest, however they are written', () => {
  expect(itemDigest('{ "b": [{"y": 1.0, "x": "\\u00e9"}], "a": 1e2 }')).toBe(
    itemDigest('{"a":100,"b":[{"x":"é","y":1}]}'),
  );
});

test('different values have different digests', () => {
  const scalars = ['1', '"1"', 'null', '"null"', '"\\ud800"', '"\\ud801"', '"\\ufffd"'];
  const nested = ['[1,2]', '[2,1]', '[]', '{}', '{"a":null}', '{"__proto__":1}', '{"__proto__":2}', '{"toJSON":1}'];
  const all = [...scalars, ...nested];
  expect(new Set(all.map(itemDigest)).size).toBe(all.length);
});
