import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@spotbatch/testbed';
import { expect, test } from 'vitest';
import { openShell } from './shell.ts';

const PROGRAM = 'echo waiting; touch began; until [ -e go ]; do sleep 0.05; done';
const TASKS = `
  import { existsSync, writeFileSync } from 'node:fs';
  export default {
    async count(unit) {
      console.log('restored', await unit.restore());
      writeFileSync('began', '');
      while (!existsSync('go')) await unit.boundary(() => 'a state');
    },
  };`;
const FILES = { 'program.sh': PROGRAM, 'tasks.ts': TASKS, 'job.yaml': 'task: count\nid: a\n' };

/** Runs a command on a terminal, closes the terminal once the file `began` is there, and prints the exit code. */
const CLOSING_TERMINAL = `
import os, pty, select, signal, sys
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
while not os.path.exists('began'):
    if select.select([terminal], [], [], 0.05)[0]: os.read(terminal, 65536)
os.close(terminal)
signal.signal(signal.SIGALRM, lambda *_: os.kill(pid, signal.SIGKILL))
signal.alarm(40)
print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))`;

test.each(['--tasks tasks.ts', '-- sh program.sh'])('under nohup, run %s outlasts a hang-up', async (task) => {
  const shell = openShell(FILES);
  const run = shell.start(`run job.yaml --json ${task}`, { via: ['nohup'] });
  await until(() => existsSync(join(shell.cwd, 'began')));
  process.kill(-run.pid, 'SIGHUP');
  shell.write('go');
  expect(await run.exited).toMatchObject({ code: 0 });
  expect(JSON.parse(run.stdout)).toMatchObject({ state: 'finished', interruptions: 0, losses: 0 });
});

test('under nohup, services and a waiting client outlast a hang-up', async () => {
  const shell = openShell(FILES);
  const start = (command: string) => shell.start(command, { via: ['nohup'] });
  const dev = start('dev --port 0');
  await dev.printed(/is ready/);
  const [worker, client] = [start('worker tasks.ts'), start('submit job.yaml --wait')];
  await until(() => existsSync(join(shell.cwd, 'began')));
  for (const { pid } of [dev, worker, client]) process.kill(-pid, 'SIGHUP');
  shell.write('go');
  expect(await client.exited).toMatchObject({ code: 0 });
  expect(worker.output).not.toContain('draining');
  expect([await worker.stop(), await dev.stop()]).toMatchObject([{ code: 0 }, { code: 0 }]);
});

test('a terminal that closes stops run as Ctrl-C does', async () => {
  const shell = openShell(FILES);
  const command = 'run job.yaml --tasks tasks.ts';
  expect(await shell.run(command, { via: ['python3', '-c', CLOSING_TERMINAL] })).toMatchObject({ stdout: '130\n' });
  expect(readFileSync(join(shell.cwd, '.spotbatch/run.log'), 'utf8')).toContain('draining');
  shell.write('go');
  expect(await shell.run(command)).toMatchObject({ code: 0, stderr: expect.stringContaining('restored a state') });
});

test('a terminal that closes drains a service that logs to it', async () => {
  const shell = openShell(FILES);
  const dev = shell.start('dev --port 0');
  await dev.printed(/is ready/);
  await shell.run('submit job.yaml');
  const worker = await shell.run('worker tasks.ts', { via: ['python3', '-c', CLOSING_TERMINAL] });
  expect(worker).toMatchObject({ stdout: '0\n' });
  expect(JSON.parse((await shell.run('status a --json')).stdout)).toMatchObject({ interruptions: 1, running: 0 });
  await dev.stop();
});
