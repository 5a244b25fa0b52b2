import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { System } from '@spotbatch/e2e';
import { findProgram, startProcess, tempDir } from '@spotbatch/testbed';
import { millisecondsOf } from './deployment.js';

const WIDTH = '8';

/** Two attempts each write 20 files of random bytes, of which only the first differs, and hand them over. */
const SAVE_TWICE = `
  cd "$SPOTBATCH_CONTROL" && mkdir saving
  if [ "$SPOTBATCH_RESTORED" ]; then cp "$SPOTBATCH_RESTORED"/* saving; changed=1; else changed=$(seq 20); fi
  for n in $changed; do head -c "$SPOTBATCH_PARAMS" /dev/urandom > saving/$n; done
  mv saving saved; exit 1`;

/** The whole command is timed. For spotbatch that includes starting Redis, a coordinator and a worker. */
async function runsPerSecond(bench, runAll) {
  const runs = bench.scaled(5000);
  const file = join(tempDir('items'), 'items.txt');
  writeFileSync(file, Array.from({ length: runs }, (_, n) => `${n}\n`).join(''));
  return (runs / (await millisecondsOf(() => runAll(file, runs)))) * 1000;
}

async function withSpotbatch(file, runs) {
  const args = ['run', '--items', file, '--width', WIDTH, '--json', '--', 'true', '{}'];
  const { code, stdout, stderr } = await new System({}).command(args);
  assert.equal(code, 0, stderr);
  assert.equal(JSON.parse(stdout).succeeded, runs);
}

async function withParallel(file) {
  const program = findProgram('parallel');
  assert.ok(program, 'GNU parallel is missing. Get it with: node scripts/main.js provide parallel');
  // It would otherwise take its caller's shell, and bash makes it a quarter slower.
  const env = { PARALLEL_HOME: tempDir('parallel'), PARALLEL_SHELL: '/bin/sh' };
  const parallel = startProcess(program, ['--jobs', WIDTH, '--arg-file', file, 'true', '{}'], { env });
  assert.equal((await parallel.exited).code, 0, parallel.output);
}

async function percentUploaded(bench) {
  const system = new System({ SPOTBATCH_LOG_LEVEL: 'debug' });
  const job = { params: bench.scaled(5 * 2 ** 20), unitAttempts: 2, backoff: 0 };
  await system.command(['run', '-', '--resumable', '--', 'sh', '-c', SAVE_TWICE], { input: JSON.stringify(job) });
  const log = readFileSync(join(system.dir, '.spotbatch/run.log'), 'utf8').trim().split('\n');
  const saves = log.map((line) => JSON.parse(line)).filter(({ msg }) => msg === 'checkpoint committed');
  assert.equal(saves.length, 2);
  assert.ok(saves[1].bytes >= 20 * job.params);
  return (100 * saves[1].sentBytes) / saves[1].bytes;
}

export default {
  rows: [
    {
      name: 'program-rate',
      work: '5,000 runs of true at width 8',
      unit: 'runs/s',
      contestants: {
        spotbatch: (bench) => runsPerSecond(bench, withSpotbatch),
        'GNU parallel': (bench) => runsPerSecond(bench, withParallel),
      },
      target: { atLeast: 1.5 },
    },
    {
      name: 'changed-files',
      work: "What a program's save uploads when 1 of 20 files of 5 MiB has changed",
      unit: '% of its bytes',
      contestants: { spotbatch: percentUploaded },
      target: { atMost: 10 },
    },
  ],
};
