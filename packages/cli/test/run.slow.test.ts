import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openShell } from './shell.ts';

/** Unit 2 waits for the file `go`. Each unit that succeeds adds its index to `ran`. */
const TASKS = `
  import { appendFileSync, existsSync } from 'node:fs';
  import { defineTask, type Unit } from 'spotbatch/worker';
  export default {
    count: defineTask({
      lease: '2s',
      async run(unit: Unit) {
        if (unit.index === 2) console.log('waiting with', await unit.restore());
        while (unit.index === 2 && !existsSync('go')) await unit.boundary(() => 'a state');
        appendFileSync('ran', String(unit.index));
      },
    }),
  };`;
const COUNT = 'run job.yaml --tasks tasks.ts';

test.each([
  ['SIGINT', 130, /waiting with a state/],
  ['SIGKILL', null, /waiting with/],
])('after %s the same command goes on where it stopped', async (signal, code, resumed) => {
  const shell = openShell({ 'tasks.ts': TASKS, 'job.yaml': 'task: count\ncompletions: 5\nwidth: 1\n' });
  const first = shell.start(COUNT);
  await first.printed(/waiting with undefined/);
  first.signal(signal);
  expect(await first.exited).toMatchObject({ code });

  shell.write('go');
  const second = await shell.run(`${COUNT} --width 2`);
  expect(second).toMatchObject({ code: 0, stderr: expect.stringContaining('2 of 5 have succeeded') });
  expect(second.stderr).toMatch(resumed);
  expect([...readFileSync(join(shell.cwd, 'ran'), 'utf8')].sort().join('')).toBe('01234');
});

test('a one-liner compresses files, says why one failed, and retries only that one', async () => {
  const names = ['a b; $(x)', 'Zoë\'s "file".txt', '-late'];
  const shell = openShell({ [names[0]]: 'one', [names[1]]: 'two', 'files.txt': names.join('\n') });
  const gzip = (flags = '') =>
    shell.run(`run --items files.txt --width 8 --on-exit 1=fail-unit ${flags}-- gzip -k -- {}`);
  expect(await gzip()).toMatchObject({ code: 1, stdout: expect.stringMatching(/gzip exited with code 1: .*-late/) });
  shell.write('-late', 'three');
  expect(await gzip('--retry ')).toMatchObject({ code: 0 });
  const contents = names.map((name) => String(gunzipSync(readFileSync(join(shell.cwd, `${name}.gz`)))));
  expect(contents).toEqual(['one', 'two', 'three']);
});

test("parallel's placeholders give each unit its own file, and a large float in a file arrives whole", async () => {
  const job = 'task: copy\nwidth: 2\nitems: [./a.txt, b.txt]\nparams: { flops: 3.1622776601683794e18 }\n';
  const shell = openShell({ 'a.txt': 'one', 'b.txt': 'two', 'job.yaml': job });
  expect(await shell.run('run job.yaml -- cp {} {/.}-{#}-{params.flops}')).toMatchObject({ code: 0 });
  const copies = ['a-1', 'b-2'].map((name) => readFileSync(join(shell.cwd, `${name}-3162277660168379400`), 'utf8'));
  expect(copies).toEqual(['one', 'two']);
});

test('results and output can be read after the run has ended', async () => {
  const shell = openShell();
  const script = String.raw`printf '1%%\r\033[32m100%%\033[0m\r\n' >&2; echo "$SPOTBATCH_ITEM!"`;
  const ran = await shell.run([...'run --items - --id hello --capture --json -- sh -c'.split(' '), script], {
    input: '007',
  });
  expect(JSON.parse(ran.stdout)).toMatchObject({ id: 'hello', state: 'finished' });
  expect(JSON.parse((await shell.run('results hello')).stdout)).toMatchObject({ item: '007', result: '007!' });
  expect((await shell.run('logs hello')).stdout).toBe('100%\n');
});
