import { expect, test } from 'vitest';
import { isRunning, startProcess, treeOf, until } from '../src/index.ts';

const shell = (script: string, options?) => startProcess('sh', ['-c', script], options);

test('a process gets its input and variables, and its two streams are kept apart', async () => {
  const options = { input: 'in\n', env: { ADDED: 'added', HOME: undefined } };
  const child = shell('cat; printenv ADDED HOME >&2; exit 3', options);
  expect(await child.exited).toEqual({ code: 3, signal: null });
  expect(child).toMatchObject({ stdout: 'in\n', stderr: 'added\n', alive: false });
});

test('waiting for a line fails with the output when the process ends without printing it', async () => {
  await expect(shell('echo broken').printed(/ready/)).rejects.toThrow(/without printing .ready.:\nbroken/);
});

test("a process's children are found, and end with it", async () => {
  const parent = shell('sleep 600 & echo $!; wait');
  const child = Number((await parent.printed(/\d+\n/))[0]);
  expect(treeOf(parent.pid)).toEqual([parent.pid, child]);
  expect(await parent.kill()).toEqual({ code: null, signal: 'SIGKILL' });
  await until(() => !isRunning(child));
});

test('a program that is not installed is named', () => {
  expect(() => startProcess('no-such-program')).toThrow('Could not start no-such-program');
});

test('until names what it waited for, and the last error', async () => {
  const cause = new Error('not yet');
  const waiting = until(() => Promise.reject(cause), { timeoutMs: 1, what: 'rain' });
  await expect(waiting).rejects.toMatchObject({ message: expect.stringContaining('rain'), cause });
});
