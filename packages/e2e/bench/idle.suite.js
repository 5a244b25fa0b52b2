import { deploy, idleShare, runJob, shareRedis } from './deployment.js';

function idleRow(service, pick) {
  async function spotbatch(bench) {
    const deployment = await deploy(bench, await bench.emptyRedis());
    await runJob(deployment.client, { task: 'empty', completions: 100, width: 20 });
    return idleShare(bench, [(await pick(deployment)).pid]);
  }
  const work = `An idle ${service}`;
  return { name: `idle-${service}`, work, unit: '% of a core', contestants: { spotbatch }, target: { atMost: 1 } };
}

export default {
  setUp: shareRedis,
  rows: [
    idleRow('coordinator', ({ coordinator }) => coordinator),
    idleRow('worker', ({ fleet }) => fleet[0]),
    idleRow('scheduler', ({ system }) => system.scheduler()),
  ],
};
