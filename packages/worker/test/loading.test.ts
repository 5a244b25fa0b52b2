import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { loadTasks } from '../dist/tasks/load.js';
import { runUnit } from '../dist/testing/index.js';

/** Runs the first task of `tasks.ts`, in a folder of these files. */
async function run(files: Record<string, string>) {
  const folder = tempDir('tasks');
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const [task] = await loadTasks({ file: join(folder, 'tasks.ts') });
  const { result, error } = await runUnit(task.run);
  return error ?? result;
}

test('an imported variable follows the module that exports it', async () => {
  const result = await run({
    'seed.ts': 'export let seed = 1; export function advance() { seed++; }',
    'tasks.ts': `import { advance, seed } from './seed.ts';
      export default { draw() { const before = seed; advance(); return [before, seed]; } };`,
  });
  expect(result).toEqual([1, 2]);
});

test('names can be imported from a CommonJS package that makes them as it runs', async () => {
  const result = await run({
    'node_modules/old/index.js': "module.exports = Object.fromEntries([['answer', 42]]);",
    'tasks.ts': "import old, { answer } from 'old'; export default { ask: () => [old.answer, answer] };",
  });
  expect(result).toEqual([42, 42]);
});

test('an imported JSON file can be part of a state', async () => {
  const result = await run({
    'config.json': '{ "rate": 0.1 }',
    'tasks.ts': `import config from './config.json';
      export default { async save(unit) { await unit.checkpoint({ config }); return 'saved'; } };`,
  });
  expect(result).toBe('saved');
});
