import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { findRedis } from '../dist/local/redis.js';
import { openShell } from './shell.ts';

test('run says when its Redis cannot write, and goes on once it can', async () => {
  const shell = openShell({
    'tasks.ts': `export default { fill: () => 'x'.repeat(20_000) };`,
    'job.yaml': 'task: fill\ncompletions: 100\nwidth: 1\n',
  });
  // A limit on the size of its files is a full disk to Redis, and needs no right to mount one.
  const limited = `#!/bin/sh\necho $$ > ${shell.cwd}/pid; trap '' XFSZ; ulimit -S -f 1000; exec ${findRedis()} "$@"`;
  chmodSync(shell.write('redis-server', limited), 0o755);
  const env = { PATH: shell.cwd + delimiter + process.env.PATH };
  const run = shell.start('run job.yaml --tasks tasks.ts', { env });
  await run.printed(/cannot write to \.spotbatch.redis.*Free some space/);

  execFileSync('prlimit', ['--fsize=unlimited', '--pid', readFileSync(join(shell.cwd, 'pid'), 'utf8').trim()]);
  expect(await run.exited).toMatchObject({ code: 0 });
  expect(run.stderr).toContain('can write again');
});

test('a service whose log is on a full disk goes on', async () => {
  const shell = openShell({ 'tasks.ts': 'export default { one: () => 1 };', 'job.yaml': 'task: one\n' });
  const dev = shell.start('dev tasks.ts --port 0', { via: ['sh', '-c', 'exec "$@" > /dev/full', 'sh'] });
  await dev.printed(/is ready/);
  expect(await shell.run('submit job.yaml --wait')).toMatchObject({ code: 0 });
  expect(await dev.stop()).toMatchObject({ code: 0 });
});
