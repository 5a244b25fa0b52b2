import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillArguments, findInjection, usesItem } from '../src/programs/arguments.ts';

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

// What GNU parallel 20221122 prints for {.}, {/}, {//} and {/.}.
test.each([
  ['a.txt', 'a', 'a.txt', '.', 'a'],
  ['d/a.tar.gz', 'd/a.tar', 'a.tar.gz', 'd', 'a.tar'],
  ['d.x/a', 'd.x/a', 'a', 'd.x', 'a'],
  ['d/.rc', 'd/', '.rc', 'd', ''],
  ['a/b//', 'a/b//', '', 'a', ''],
  ['d//a', 'd//a', 'a', 'd', 'a'],
  ['//a', '//a', 'a', '/', 'a'],
  ['/', '/', '', '/', ''],
  ['../a.', '../a', 'a.', '..', 'a'],
])('the path %s is cut as parallel cuts it', (path, ...parts) => {
  const cuts = (name) => ['.', '/', '//', '/.'].map((cut) => `{${name}${cut}}`);
  expect(fill(cuts(''), path)).toEqual(parts);
  expect(fill(cuts('1'), path)).toEqual(parts);
  expect(fill(cuts('2'), ['other', path])).toEqual(parts);
  expect(fill(cuts('item.path'), { path })).toEqual(parts);
  expect(fill(cuts('params.path'), undefined, { path })).toEqual(parts);
});

test('units and columns are counted from 1', () => {
  const args = ['{#}', '{1}_{2}.{-1}', 'out/{2}', '{item.No.}'];
  expect(findInjection('cp', args)).toBeUndefined();
  expect(fill(args, { a: 'x', b: 'y', 'No.': 'z' })).toEqual(['8', 'x_y.z', 'out/y', 'z']);
  expect([['{/.}'], ['{2}'], ['{#}', '{params.a}']].map(usesItem)).toEqual([true, true, false]);
});

test.each([
  ['{2}', 'a.txt', '{2}, which is not there'],
  ['{.}.out', { path: 'a.txt' }, 'Name a field, as in {item.NAME.}'],
  ['{1}', { town: 'a', 2020: 'b' }, 'named by numbers'],
  ['out/{path/.}.png', { path: 'a.txt' }, 'write {item.path/.}'],
  ['{/}', 'd/-rf', 'could take it for an option'],
])('%s is refused for the item %j', (argument, item, message) => {
  expect(() => fill([argument], item)).toThrow(message);
});

test.each([
  '{%}',
  '{0#}',
  '{##}',
  '{..}',
  '{/...}',
  '{+.}',
  '{2+/}',
  '{%.gz}',
  '{:-x}',
  '{= s/a/b/ =}',
  '{1=uc=}',
  '{3}',
])('a%s stops the worker from starting, and doubled is text', (written) => {
  expect(findInjection('cp', [`a${written}`])).toContain(`For plain text write {${written}}`);
  expect(findInjection('cp', [`a{${written}}`])).toBeUndefined();
  expect(fill([`a{${written}}`], 'x')).toEqual([`a${written}`]);
});

test('other braces are left alone', () => {
  const shell = ['{index}', '{#}', '{1}', '{1%.gz}'].map((braces) => `$${braces}`);
  const patterns = ['^[0-9]{3}(ab){2}\\d{4}x{2,3}', '{/a/d}', 'HEAD@{1}', '{1..5}', '{a,b}'];
  const templates = [
    '{print $1}',
    '{"a":{"b":1}}',
    '{a: .b}',
    '{0}{:3}',
    '{% if a %}',
    '{{.Id}}',
    '{{name}}',
    '{other}',
  ];
  const kept = [...shell, ...patterns, ...templates];
  expect(findInjection('tool', kept)).toBeUndefined();
  expect(fill([...kept, '{{}}', '{{index}}', '{{{.}}}'], { name: 'x' })).toEqual([...kept, '{}', '{index}', '{{.}}']);
  expect(fill(['{name}', '{item.name}'], { name: 'x' })).toEqual(['{name}', 'x']);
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
  [['sh', '-c', 'gzip {/.}'], true],
  [['sh', '-c', 'gzip {1}'], true],
  [['sh', '-c', 'echo {index} {#} {{}}'], false],
  [['python3', 'train.py', '-c', '{}'], false],
  [['gzip', '-c', '{}'], false],
])('%j lets an item choose code: %s', ([program, ...args], isRefused) => {
  expect(findInjection(program, args) !== undefined).toBe(isRefused);
});
