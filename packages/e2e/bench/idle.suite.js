import { setTimeout as sleep } from 'node:timers/promises';
import pidusage from 'pidusage';
import { deploy, runJob, shareRedis } from './deployment.js';

const SETTLE_MS = 5000;
/** CPU time is counted in steps of 10 ms, which is 0.05% of this. */
const WATCH_MS = 20_000;

function idleRow(service, pick) {
  async function spotbatch(bench) {
    const deployment = await deploy(bench, await bench.emptyRedis());
    await runJob(deployment.client, { task: 'empty', completions: 100, width: 20 });
    const { pid } = pick(deployment);
    await sleep(bench.scaled(SETTLE_MS));
    const before = await pidusage(pid);
    await sleep(bench.scaled(WATCH_MS));
    const after = await pidusage(pid);
    pidusage.clear();
    return (100 * (after.ctime - before.ctime)) / (after.timestamp - before.timestamp);
  }
  const work = `An idle ${service}`;
  return { name: `idle-${service}`, work, unit: '% of a core', contestants: { spotbatch }, target: { atMost: 1 } };
}

export default {
  setUp: shareRedis,
  rows: [idleRow('coordinator', ({ coordinator }) => coordinator), idleRow('worker', ({ fleet }) => fleet[0])],
};
