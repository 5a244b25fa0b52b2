import { deepStrictEqual } from 'node:assert';
import { Readable } from 'node:stream';
import { decode } from '@msgpack/msgpack';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Arena } from '../src/state/arena.ts';
import { directory } from '../src/state/attachments.ts';
import { makeView, VIEWS } from '../src/state/binary.ts';
import { decodeState, encodeState } from '../src/state/encoding.ts';

const OWNER = { team: 'ml', job: 'train', incarnation: '1', unit: 3 };
// One arena for all, as in an attempt, so that what an earlier state left in it would show.
const arena = new Arena();
const encode = (state) => encodeState(state, { ...OWNER, version: null }, arena).encoded;
const read = (bytes, owner = OWNER) => decodeState(bytes, { key: 'KEY', folder: '/files', owner });
const roundTrip = (state) => read(encode(state));

const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc
    .array(fc.integer({ min: 0, max: 0xffff }), { maxLength: 300, size: 'max' })
    .map((units) => String.fromCharCode(...units)),
  fc.constantFrom('__proto__', 'constructor', `\uFEFF${'x'.repeat(300)}`, '\ud800', 'hole', ''),
);
const anyState = fc.anything({
  key: anyText,
  values: [
    anyText,
    fc.double(),
    fc.maxSafeInteger(),
    fc.boolean(),
    fc.constantFrom(null, undefined, -0),
    fc.bigInt(),
    fc.date({ noInvalidDate: true }),
    fc.uint8Array().map(Buffer.from),
  ],
  withMap: true,
  withSet: true,
  withNullPrototype: true,
  withTypedArray: true,
  withSparseArray: true,
});

describe('what comes back', () => {
  test('any state is the same, and encodes to the same bytes again', () => {
    fc.assert(
      fc.property(anyState, (state) => {
        const bytes = Buffer.from(encode(state));
        const back = read(bytes);
        deepStrictEqual(back, state);
        expect(bytes.equals(encode(back))).toBe(true);
      }),
      { seed: 3, numRuns: 1500 },
    );
  });

  test.each([
    ['numbers', [0, -0, Number.NaN, 1 / 0, -1 / 0, 2 ** 53, -(2 ** 53) + 1, 2 ** 32, 5e-324, 1e308, 10n ** 40n, -1n]],
    ['a key named __proto__', JSON.parse('{"__proto__": {"a": 1}}')],
    ['undefined beside a hole', Object.assign(new Array(4), { 1: undefined })],
    ['a regular expression in mid-search', Object.assign(/a\/(?<b>.)/giu, { lastIndex: 2 })],
    ['binary kinds', [new BigInt64Array([-1n]), new DataView(new ArrayBuffer(3)), new ArrayBuffer(0), Buffer.alloc(0)]],
    ['what looks like the format itself', ['same', 0, ['undefined'], ['hole']]],
  ])('%s', (_, state) => deepStrictEqual(roundTrip(state), state));

  test('an invalid date', () => expect(roundTrip(new Date(Number.NaN)).getTime()).toBeNaN());

  test('the order of keys and members', () => {
    const back = roundTrip({
      object: { b: 1, a: 2 },
      set: new Set([3, 1]),
      map: new Map([
        ['z', 1],
        ['a', 2],
      ]),
    });
    expect([Object.keys(back.object), [...back.set], [...back.map.keys()]]).toEqual([
      ['b', 'a'],
      [3, 1],
      ['z', 'a'],
    ]);
  });

  test('shared objects stay shared, and cycles stay cycles', () => {
    const [shared, map, weights] = [{ at: new Date(1) }, new Map(), new Float32Array(2)];
    map.set(map, [shared, map, weights]);
    const back = roundTrip({ pattern: /x/, weights, shared, map, set: new Set([shared]) });
    const [inner, itself, sameWeights] = back.map.get(back.map);
    expect([inner === back.shared, itself === back.map, sameWeights === back.weights, back.set.has(inner)]).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test('a write through one view shows in every view that overlapped it, and in no other', () => {
    const anyView = fc.tuple(fc.constantFrom('ArrayBuffer', ...Object.keys(VIEWS)), fc.nat(32), fc.nat(32));
    const bytesOf = (view) =>
      view.buffer ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength) : new Uint8Array(view);
    fc.assert(
      fc.property(fc.array(anyView, { minLength: 1, maxLength: 5 }), (shapes) => {
        const { buffer } = Uint8Array.from({ length: 64 }, (_, index) => index);
        const views = shapes.map(([name, start, length]) => {
          const size = VIEWS[name]?.BYTES_PER_ELEMENT ?? 1;
          return name === 'ArrayBuffer'
            ? buffer
            : makeView(name, buffer, start - (start % size), length - (length % size));
        });
        const back = roundTrip(views);
        for (const index of views.keys()) {
          for (const side of [views, back]) bytesOf(side[index]).fill(100 + index);
          deepStrictEqual(back, views);
        }
      }),
      { seed: 4, numRuns: 1000 },
    );
  });

  test('the neighbours of a small Buffer in its pool are not stored', () => {
    const pool = Buffer.from('first SECRET last');
    expect(Buffer.from(encode([pool.subarray(0, 5), pool.subarray(13)])).includes('SECRET')).toBe(false);
  });

  test('a restored state does not change when the arena is used again', () => {
    const back = roundTrip({ bytes: Buffer.from('kept'), text: '\ud800' });
    encode({ bytes: Buffer.from('gone'), text: '\ud801' });
    expect(back).toEqual({ bytes: Buffer.from('kept'), text: '\ud800' });
  });

  test('the deepest state allowed, and long lists', () => {
    let state = [new Set(Array(200_000).keys()), Array(200_000).fill(0.5)];
    for (let level = 2; level < 500; level++) state = { state };
    expect(Buffer.from(encode(roundTrip(state))).equals(encode(state))).toBe(true);
  });
});

describe('what is refused, with its path', () => {
  class Model {}
  class Layers extends Array {}
  const chain = Array.from({ length: 600 }).reduce((next) => ({ next }), null);
  test.each(
    [
      [{ model: { layers: [1, new Model()] } }, 'state.model.layers[1] is an instance of Model'],
      [{ 'a b': () => 1 }, 'state["a b"] is a function'],
      [new Map([['k', Symbol('s')]]), 'state.get("k") is a symbol'],
      [new Map([[new WeakMap(), 1]]), 'state<key 0> is an instance of WeakMap'],
      [new Set([1, Promise.resolve()]), 'state<member 1> is an instance of Promise'],
      [[new Layers()], 'state[0] is an instance of Layers'],
      [{ error: new Error('x') }, 'state.error is an instance of Error'],
      [{ boxed: Object(1) }, 'state.boxed is an instance of Number'],
      [{ data: Readable.from([]) }, 'Wrap a stream as stream('],
      [{ [Symbol('s')]: 1 }, 'state is an object with the key Symbol(s)'],
      [Object.defineProperty({}, 'x', { get: () => 1, enumerable: true }), 'the getter or setter "x"'],
      [Object.defineProperty({}, 'x', { value: 1 }), 'the hidden property "x"'],
      [{ match: /a/.exec('a') }, 'state.match is Array data with added properties'],
      [Object.assign(new Float32Array(4), { shape: [2, 2] }), 'state is Float32Array data with added properties'],
      [Object.assign(new Float32Array(0), { shape: [0] }), 'state is Float32Array data with added properties'],
      [Object.assign(new Map(), { x: 1 }), 'state is Map data with added properties'],
      [{ live: new Proxy({}, {}) }, 'state.live is a Proxy'],
      [new Int32Array(new SharedArrayBuffer(4)), 'state is a view of shared memory'],
      [new ArrayBuffer(1, { maxByteLength: 2 }), 'resizable'],
      [{ ...directory('/tmp'), step: 1 }, 'Symbol(spotbatch.attachment)'],
      [Object.assign([], { 2000000000: 1 }), 'empty places'],
      [chain, 'is more than 500 levels deep'],
      [[new Uint8Array(2 ** 31), new Uint8Array(2 ** 31)], 'Put its large parts in a directory()'],
    ].map(([state, message]) => [message, () => state]),
  )('%s', (message, state) => {
    expect(() => encode(state())).toThrow(
      expect.objectContaining({ fault: 'unsupported_state', message: expect.stringContaining(message) }),
    );
  });
});

describe('the stored form', () => {
  const state = { step: 5, big: 1n, seen: new Set(['a']), weights: new Uint16Array([1, 258]) };
  const head =
    'spotbatch checkpoint 1\n{"team":"ml","job":"train","incarnation":"1","unit":3,"version":null,"treeBytes":67}\n';

  test('is as documented', () => {
    const bytes = Buffer.from(encode(state));
    expect(bytes.toString('utf8', 0, head.length)).toBe(head);
    expect(decode(bytes.subarray(head.length, -4))).toEqual([
      [4],
      ['object', 'step', 5, 'big', ['bigint', '1'], 'seen', ['Set', 'a'], 'weights', ['Uint16Array', 0, 0, 4]],
    ]);
    expect([...bytes.subarray(-4)]).toEqual([1, 0, 2, 1]);
  });

  test('a newer format is not called damage', () => {
    expect(() => read(Buffer.from('spotbatch checkpoint 2\nanything'))).toThrow(
      expect.objectContaining({ fault: 'newer_format', code: 'newer_format', consequence: 'hand_back' }),
    );
  });

  test("another unit's state is damage", () => {
    expect(() => read(encode(state), { ...OWNER, unit: 4 })).toThrow(/belongs to jobs\/ml\/train\/1\/0000000003/);
  });

  test('a state cut short at any length is damage', () => {
    const bytes = Buffer.from(encode(state));
    for (let length = 0; length < bytes.length; length++) {
      expect(() => read(bytes.subarray(0, length))).toThrow(expect.objectContaining({ fault: 'damaged' }));
    }
  });
});
