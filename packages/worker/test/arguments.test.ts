import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillArguments, findInjection } from '../dist/programs/arguments.js';

const fill = (args, item, params = {}, allowDashes = false) =>
  fillArguments(args, { index: 7, item, params }, allowDashes);

test('any text is one argument, unchanged and never read again', () => {
  const pieces = fc.constantFrom('{}', '{index}', '$&', "$'", ' ', '-', '"', '\n', 'é', '$(x)');
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (item) => {
      expect(fill(['out={}.gz', '--', '{}'], item)).toEqual([`out=${item}.gz`, '--', item]);
    }),
    { seed: 5 },
  );
});

test('placeholders reach fields, params and the index', () => {
  const item = { 'First name': 'Zoë', 'a.b': 'dotted', size: { w: 3 }, zip: '007' };
  const args = ['{item.First name}', '{item.a.b}', '{item.size.w}', '{item.size}', '{item.zip}-{index}', '{params.q}'];
  expect(fill(args, item, { q: 0 })).toEqual(['Zoë', 'dotted', '3', '{"w":3}', '007-7', '0']);
});

test('other braces are left alone', () => {
  const kept = ['{print $1}', '{"a":{"b":1}}', '$' + '{index}'];
  expect(fill([...kept, '{{}}', '{{index}}'], 'x')).toEqual([...kept, '{}', '{index}']);
});

test('a field that is not there is named, with those that are', () => {
  expect(() => fill(['{item.pth}'], { path: 'a' })).toThrow(
    '{item.pth}, which is not there. The fields of item are: path',
  );
  expect(() => fill(['{item.constructor}'], {})).toThrow('not there');
  expect(() => fill(['{}'], undefined)).toThrow('has no items');
});

test('an item cannot become an option unless the owner allows it', () => {
  for (const args of [['{}'], ['-k', '{}.gz'], ['run', '--', 'tool', '{}']]) {
    expect(() => fill(args, '-rf')).toThrow('could take it for an option');
  }
  expect(() => fill(['{item.a}{item.b}'], { a: '', b: '-rf' })).toThrow('could take it for an option');
  expect(fill(['./{}', '--name={}', '--', '{}', '{}.gz'], '-rf')).toEqual([
    './-rf',
    '--name=-rf',
    '--',
    '-rf',
    '-rf.gz',
  ]);
  expect(fill(['{}'], -5, {}, true)).toEqual(['-5']);
});

test.each([
  [['{}'], true],
  [['sh', '-c', 'gzip {}'], true],
  [['/bin/bash', '-euo', 'pipefail', '-c', 'echo "{item.a}"'], true],
  [['env', 'A=1', 'bash', '-lc', 'echo {params.a}'], true],
  [['python3.12', '-u', '-c', 'open("{}")'], true],
  [['node', '-e', 'read({})'], true],
  [['sh', '-c', 'gzip -- "$1"', 'sh', '{}'], false],
  [['sh', '-c', 'echo {index} {{}}'], false],
  [['python3', 'train.py', '-c', '{}'], false],
  [['gzip', '-c', '{}'], false],
])('%j lets an item choose code: %s', ([program, ...args], isRefused) => {
  expect(findInjection(program, args) !== undefined).toBe(isRefused);
});
