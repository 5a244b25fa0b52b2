import { expect, test } from 'vitest';
import { openShell } from './shell.ts';

const { run, write } = openShell({ 'job.yaml': 'task: resize\nwidth: 2\n' });

test('a dry run shows the count and the first units, and needs no coordinator', async () => {
  const input = Array.from({ length: 1200 }, (_, n) => `photo ${n}\u001b[2J\n`).join('');
  const { code, stdout } = await run('submit job.yaml --items - --dry-run', { input });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Would submit 1,200 units of task resize\.\n.*Unit 4 +"photo 4\\u001b\[2J"\n$/s);
});

test('--null and --no-trim reach the reader, and --null refuses plain lines', async () => {
  write('job.yaml', 'task: t\nwidth: 1\n');
  const submit = (flag, input) => run(`submit job.yaml --dry-run --json --items - ${flag}`, { input });
  const itemsOf = ({ stdout }) => JSON.parse(stdout).units.map(({ item }) => item);
  expect(itemsOf(await submit('-0', 'a\nb \0c\0'))).toEqual(['a\nb ', 'c']);
  expect(itemsOf(await submit('--no-trim', 'a \n'))).toEqual(['a ']);
  expect(await submit('--null', 'a\nb\n')).toMatchObject({ code: 2, stderr: expect.stringContaining('no NUL') });
});

test('the schema for editors knows the fields, and no others', async () => {
  const schema = JSON.parse((await run('schema job')).stdout);
  expect(schema).toMatchObject({
    required: ['task'],
    additionalProperties: false,
    properties: { width: { minimum: 1 } },
  });
  expect(schema.properties.items.anyOf.map(({ type }) => type)).toEqual(['array', 'string']);
});
