import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJobFile } from '../src/files/job-file.ts';
import { previewJob } from '../src/preview.ts';
import { openShell } from './shell.ts';

const shell = openShell();
const preview = async (name: string, text: string, flags = {}) =>
  previewJob(await readJobFile(shell.write(name, text), flags));

test('YAML and JSON give the same job, and text stays text', async () => {
  const params = { zip: '007', country: 'NO', day: '2027-01-31', rate: 0.001 };
  const yaml = '\ufefftask: t\r\nparams: { zip: 007, country: NO, day: 2027-01-31, rate: 1e-3 } # remark\r\n';
  const fromJson = await preview('a.json', JSON.stringify({ $schema: 'job.schema.json', task: 't', params }));
  expect(fromJson).toMatchObject({ task: 't', completions: 1, params });
  expect(await preview('a.yaml', yaml)).toEqual(fromJson);
});

test("a job's items lie beside its file, and flags go before its fields", async () => {
  mkdirSync(join(shell.cwd, 'jobs/lists'), { recursive: true });
  shell.write('jobs/lists/own.txt', 'a\nb\n');
  const text = 'task: t\nid: one\nwidth: 2\nitems: lists\\own.txt\n';
  expect(await preview('jobs/a.yaml', text)).toMatchObject({ completions: 2, units: [{ item: 'a' }, { item: 'b' }] });
  const flags = { id: 'two', width: 9, items: shell.write('other.txt', 'c\n') };
  expect(await preview('jobs/a.yaml', text, flags)).toMatchObject({ id: 'two', width: 9, units: [{ item: 'c' }] });
});

test.each(
  [
    ['', /it is empty/],
    ['- task: t', /it holds a list/],
    ['task: t\nparams:\n\tsize: 1', /line 3, column 1: .*tabs/],
    ['task: t\ntask: u', /line 2, column 1: task is given twice/],
    ['task: t\n---\ntask: u', /line 2.*second document/],
    ['task: t\nparams: { version: 1.10 }', /line 2.*1.10 would be read as 1.1/],
    ['task: t\nparams: &a [*a]', /alias stands inside/],
    ['task: t\nwidht: 2', /widht is not a known field. Did you mean width\?/],
    ['task: t\nwidth: "2"', /width is "2", but must be a whole number.*Remove the quotes/],
    ['task: t\nwidth: 1\ncompletions: 3\nitems: [a]', /must match the number of items, 1/],
    ['task: t\nwidth: 1\nitems: missing.txt', /Cannot read .*missing.txt: there is no such file/],
    [`task: t\nparams: ${'x'.repeat(2 ** 20)}`, /over the limit of 1 MiB/],
  ].map(([text, message]) => ({ text, message })),
)('a job file is refused with $message', async ({ text, message }) => {
  await expect(preview('a.yaml', text)).rejects.toThrow(message);
});
