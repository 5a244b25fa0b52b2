import { execFile } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, realpathSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { tempDir } from '@spotbatch/testbed';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadTaskFile } from '../dist/tasks/load.js';
import { runUnit } from '../dist/testing/index.js';

type Files = Record<string, string>;

function write(files: Files, folder = realpathSync(tempDir('tasks'))) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const LOADER = new URL('../dist/tasks/import-file.js', import.meta.url);

/** Loads the file in a new process, as a worker does, and calls its task `run`. */
async function load(file: string, cacheDir?: string) {
  const script = `const { importTaskFile } = await import('${LOADER}');
    const { exports, files } = await importTaskFile(${JSON.stringify(file)}, ${JSON.stringify({ cacheDir })});
    console.log(JSON.stringify({ result: await exports.default.run(), files }));`;
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script]);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

async function run(files: Files) {
  const entry = Object.keys(files).find((name) => name.startsWith('tasks.')) as string;
  return (await load(join(write(files), entry))).result;
}

const tsconfig = (compilerOptions: object) => JSON.stringify({ compilerOptions });

describe('TypeScript means what the tsconfig says', () => {
  test('a standard decorator replaces its method', async () => {
    const result = await run({
      'tasks.ts': `const double = (method: () => number, _: ClassMethodDecoratorContext) => () => method() * 2;
        class Sum { @double total() { return 21; } }
        export default { run: () => new Sum().total() };`,
    });
    expect(result).toBe(42);
  });

  test('legacy decorators, set in a file that the tsconfig extends, reach methods, fields and parameters', async () => {
    const result = await run({
      'base.json': tsconfig({ experimentalDecorators: true }),
      'tsconfig.json': '{ "extends": "./base.json", /* a comment */ }',
      'tasks.ts': `const seen: unknown[] = [];
        const note = (_: object, key: string, third?: any) => { seen.push([key, typeof third]); };
        class Sum { @note rate = 1; @note total(@note by: number) {} }
        export default { run: () => seen };`,
    });
    expect(result).toEqual([
      ['rate', 'undefined'],
      ['total', 'number'],
      ['total', 'object'],
    ]);
  });

  test.for([
    [true, ['own']],
    [false, []],
  ] as const)('useDefineForClassFields: %s', async ([useDefineForClassFields, keys]) => {
    const result = await run({
      'tsconfig.json': tsconfig({ useDefineForClassFields }),
      'tasks.ts': 'class Row { own?: number } export default { run: () => Object.keys(new Row()) };',
    });
    expect(result).toEqual(keys);
  });

  test('paths are followed by import, import() and require', async () => {
    const result = await run({
      'tsconfig.json': tsconfig({ paths: { '@lib/*': ['./lib/*'] } }),
      'lib/a.ts': 'export const a = 1;',
      'lib/b.ts': 'export const b = 2;',
      'lib/c.ts': 'export const c = 3;',
      'tasks.ts': `import { a } from '@lib/a';
        export default { run: async () => [a, (await import('@lib/b')).b, require('@lib/c').c] };`,
    });
    expect(result).toEqual([1, 2, 3]);
  });
});

describe.for(['{}', '{ "type": "module" }'])('in a package of %s', (manifest) => {
  test.for(['ts', 'mts', 'js', 'mjs'])('a .%s file has both kinds of module at hand', async (extension) => {
    const folder = write({
      'package.json': manifest,
      'node_modules/old/index.js': "module.exports = Object.fromEntries([['answer', 42]]);",
      'lib/a.ts': 'export const here = [__dirname, __filename, import.meta.url];',
      'lib/b.ts': 'export const b: number = 2;',
      'lib/c.cjs': 'sloppy = 3; module.exports = { c: sloppy };',
      'lib/d.json': '{ "d": 4 }',
      [`tasks.${extension}`]: `#!/usr/bin/env node
        import old, { answer } from 'old';
        import { defineTask } from 'spotbatch/worker';
        import { here } from './lib/a';
        import { b } from './lib/b.js';
        import { c } from './lib/c.cjs';
        import data, { d } from './lib/d.json';
        const waited = await Promise.resolve(5);
        export default { run: () => [here, old.answer, answer, require('old').answer, typeof defineTask, b, c, data, d, waited] };`,
    });
    const { result } = await load(join(folder, `tasks.${extension}`));
    const here = [`${folder}/lib`, `${folder}/lib/a.ts`, `file://${folder}/lib/a.ts`];
    expect(result).toEqual([here, 42, 42, 42, 'function', 2, 3, { d: 4 }, 4, 5]);
  });

  test.for(['cjs', 'js', 'cts', 'ts'])('a .%s file can be CommonJS', async (extension) => {
    const result = await run({
      'package.json': manifest,
      'helper.ts': 'export const two: number = 2;',
      [`tasks.${extension}`]: `const { command } = require('spotbatch/worker');
        module.exports = { run: () => [typeof command, require('./helper').two] };`,
    });
    expect(result).toEqual(['function', 2]);
  });
});

test('an imported variable follows the module that exports it, and a type can be exported like a value', async () => {
  const result = await run({
    'seed.ts': 'export let seed = 1; export function advance() { seed++; } export interface Seed {}',
    'index.ts': "export { advance, seed, Seed } from './seed.ts';",
    'tasks.ts': `import { advance, seed } from './index.ts';
      export default { run() { const before = seed; advance(); return [before, seed]; } };`,
  });
  expect(result).toEqual([1, 2]);
});

test('modules run in the order in which they are imported, and lazy ones only when asked for', async () => {
  const note = (name: string) => `(globalThis.order ??= []).push('${name}');`;
  const result = await run({
    'node_modules/old/index.js': note('old'),
    'node_modules/new/package.json': '{ "type": "module", "exports": { "import": "./main.js" } }',
    'node_modules/new/main.js': `${note('new')} export default 1;`,
    'first.ts': note('first'),
    'lazy.ts': `import 'new'; ${note('lazy')}`,
    'optional.ts': "import 'not-installed';",
    'tasks.ts': `import './first'; import 'old'; ${note('tasks')}
      export default { async run() {
        ${note('run')}
        await import('./lazy');
        return [order, (await import('new')).default, await import('./optional').catch((error) => error.code)];
      } };`,
  });
  expect(result).toEqual([['first', 'old', 'tasks', 'run', 'new', 'lazy'], 1, 'MODULE_NOT_FOUND']);
});

test('a package can use top-level await', async () => {
  const result = await run({
    'node_modules/slow/package.json': '{ "type": "module", "main": "main.js" }',
    'node_modules/slow/main.js': "export * from './inner.js'; export default 2;",
    'node_modules/slow/inner.js': 'export const one = await 1;',
    'tasks.ts': "import two, { one } from 'slow'; export default { run: () => [one, two] };",
  });
  expect(result).toEqual([1, 2]);
});

test.for([
  ['ts', 'inner'],
  ['mjs', { default: 'inner' }],
] as const)('the default of compiled CommonJS, to a .%s file', async ([extension, expected]) => {
  const mark = "Object.defineProperty(exports, '__esModule', { value: true });";
  const result = await run({
    'node_modules/with/index.js': `${mark} exports.default = 'inner';`,
    'node_modules/without/index.js': `${mark} exports.named = 1;`,
    [`tasks.${extension}`]: "import a from 'with'; import b from 'without'; export default { run: () => [a, b] };",
  });
  expect(result).toEqual([expected, { named: 1 }]);
});

test('files that are found by a computed name share the state of those already loaded', async () => {
  const plugin = (name: string) => `import names from '../registry'; import { count } from '../shared';
    names.push('${name}' as string, count());`;
  const result = await run({
    'registry.ts': 'export default [] as unknown[];',
    'shared.ts': 'let calls = 0; export const count = () => ++calls;',
    'plugins/a.ts': plugin('a'),
    'plugins/b.ts': plugin('b'),
    'tasks.ts': `import names from './registry';
      await Promise.all(['a', 'b', 'a'].map((name) => import(\`./plugins/\${name}.ts\`)));
      await import(new URL('plugins/b.ts', import.meta.url).href);
      export default { run: () => [names, 'from x import (a, b)'] };`,
  });
  expect(result).toEqual([['a', 1, 'b', 2], 'from x import (a, b)']);
});

test('a file runs once, though a computed import reaches it before a lazy one does', async () => {
  const result = await run({
    'state.ts': 'export const state = {};',
    'lazy.ts': "export { state } from './state';",
    'tasks.ts': `const name = './state';
      export default { run: async () => (await import(name)).state === (await import('./lazy')).state };`,
  });
  expect(result).toBe(true);
});

test('a file that throws fails each import of it', async () => {
  const broken = "export const half = 1; throw new Error('broken');";
  const result = await run({
    'a.ts': broken,
    'b.ts': broken,
    'tasks.ts': `const name = './b';
      const tries = [() => import('./a'), () => import('./a'), () => import(name), () => import(name)];
      const errors: string[] = [];
      for (const load of tries) await load().catch((error) => errors.push(error.message));
      export default { run: () => errors };`,
  });
  expect(result).toEqual(Array(4).fill('broken'));
});

test('text that looks like code stays as it is', async () => {
  const text = '\nfunction in use\nclass 5\nimport(name)\nmodule.exports = require(__dirname)';
  expect(await run({ 'tasks.ts': `export default { run: () => \`${text}\` };` })).toBe(text);
});

test('a linked package is the same one that Node loads', async () => {
  const folder = write({
    'shared/index.mjs': 'export const state = {};',
    'shared/package.json': '{ "main": "index.mjs" }',
    'node_modules/user/index.js': "exports.state = require('shared').state;",
    'tasks.ts':
      "import { state } from 'shared'; import user from 'user'; export default { run: () => state === user.state };",
  });
  symlinkSync('../shared', join(folder, 'node_modules/shared'));
  expect(await load(join(folder, 'tasks.ts'))).toEqual({ result: true, files: [join(folder, 'tasks.ts')] });
});

test('classes keep their names, and the text of a function stands alone', async () => {
  const result = await run({
    'other.ts': 'export class Busy extends Error {}',
    'tasks.ts': `import { Busy as Other } from './other';
      class Busy extends Error { static make() { return new Busy(); } }
      const sent = () => { const inner = () => 7; return inner(); };
      export default { run: () => [Other.name, Busy.name, new Function('return ' + sent)()()] };`,
  });
  expect(result).toEqual(['Busy', 'Busy', 7]);
});

test('a stack names the source and its line', async () => {
  const folder = write({
    'my lib/fail.ts': 'interface Gone {\n  a: 1;\n}\n\nexport function fail() {\n  return new Error().stack;\n}',
    'tasks.ts': "import { fail } from './my lib/fail';\n\nexport default { run: () => fail() };",
  });
  const { result } = await load(join(folder, 'tasks.ts'));
  expect(result).toContain(`fail (${folder}/my lib/fail.ts:6:10)`);
  expect(result).toContain(`${folder}/tasks.ts:3:`);
});

test.for([
  ['a syntax error', '\nconst a = ;', /tasks\.ts:2: Unexpected ";"/],
  ['a missing import', "import './absent';", /Cannot find module '\.\/absent'.*tasks\.ts/s],
  ['an error as it runs', "throw new Error('no database');", /no database/],
] as const)('%s is reported with its cause', async ([, source, message]) => {
  await expect(loadTaskFile(join(write({ 'tasks.ts': source }), 'tasks.ts'))).rejects.toThrow(message);
});

test('an imported JSON file can be part of a state', async () => {
  const folder = write({
    'config.json': '{ "rate": 0.1 }',
    'tasks.ts': `import config from './config.json' with { type: 'json' };
      export default { async save(unit) { await unit.checkpoint({ config }); return 'saved'; } };`,
  });
  const {
    tasks: [task],
  } = await loadTaskFile(join(folder, 'tasks.ts'));
  expect(await runUnit(task.run)).toMatchObject({ result: 'saved' });
});

test("a read-only folder loads, and lists the user's own files", async () => {
  const own = { 'a.cjs': "require('./b.json');", 'b.json': '1', 'lazy.ts': '' };
  const folder = write({
    ...own,
    'node_modules/old/index.js': '',
    'tasks.ts': "import 'old'; import './a.cjs'; export default { run: () => 1, later: () => import('./lazy') };",
  });
  const before = readdirSync(folder, { recursive: true });
  chmodSync(folder, 0o500);
  onTestFinished(() => chmodSync(folder, 0o700));
  const { files } = await load(join(folder, 'tasks.ts'), tempDir('cache'));
  expect(files.map((file: string) => relative(folder, file)).sort()).toEqual([...Object.keys(own), 'tasks.ts']);
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});

test('the cache serves until a source or a tsconfig changes', async () => {
  const cacheDir = tempDir('cache');
  const folder = write({
    'base.json': tsconfig({ paths: { value: ['./a.ts'] } }),
    'tsconfig.json': '{ "extends": "./base.json" }',
    'a.ts': 'export default 1;',
    'b.ts': 'export default 3;',
    'tasks.ts': "import value from 'value'; export default { run: () => value };",
  });
  const result = async () => (await load(join(folder, 'tasks.ts'), cacheDir)).result;
  const inodes = () => readdirSync(cacheDir).map((name) => statSync(join(cacheDir, name)).ino);
  expect(await result()).toBe(1);
  const first = inodes();
  expect([await result(), first.length, inodes()]).toEqual([1, 1, first]);
  write({ 'a.ts': 'export default 2;' }, folder);
  expect(await result()).toBe(2);
  write({ 'base.json': tsconfig({ paths: { value: ['./b.ts'] } }) }, folder);
  expect(await result()).toBe(3);
});

test.runIf(process.platform === 'linux')('no process of the compiler is left', async () => {
  const result = await run({
    'tasks.ts': `import { readFileSync } from 'node:fs';
      export default { run: () => readFileSync(\`/proc/self/task/\${process.pid}/children\`, 'utf8') };`,
  });
  expect(result).toBe('');
});
