import { setTimeout as sleep } from 'node:timers/promises';
import { treeOf } from '@spotbatch/testbed';
import { deploy, idleShare, runJob, shareRedis } from './deployment.js';

function idleRow(name, work, pick, laterMs = 0) {
  async function spotbatch(bench) {
    const deployment = await deploy(bench, await bench.emptyRedis());
    await runJob(deployment.client, { task: 'empty', completions: 100, width: 20 });
    await sleep(bench.scaled(laterMs));
    return idleShare(bench, treeOf((await pick(deployment)).pid));
  }
  return { name, work, unit: '% of a core', contestants: { spotbatch } };
}

export default {
  setUp: shareRedis,
  rows: [
    idleRow('idle-coordinator', 'An idle coordinator', ({ coordinator }) => coordinator),
    idleRow('idle-worker', 'An idle worker', ({ fleet }) => fleet[0]),
    idleRow('idle-worker-later', 'The same, 10 s later', ({ fleet }) => fleet[0], 10_000),
    idleRow('idle-scheduler', 'An idle scheduler', ({ system }) => system.scheduler()),
  ],
};
