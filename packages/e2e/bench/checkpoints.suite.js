import assert from 'node:assert/strict';
import { openStore } from '@spotbatch/checkpoint';
import { bestWithHindsight, simulate } from '@spotbatch/checkpoint/simulation';
import { startS3 } from '@spotbatch/testbed';
import { deployOnS3 } from './checkpoints/fleet.js';
import { backgroundSave, blockingSaveMs } from './checkpoints/large-state.js';
import { withRealKills, withSimulatedKills } from './checkpoints/real-kills.js';
import { runJob, shareRedis } from './deployment.js';
import { median } from './harness/row.js';

const [MIB, HOUR_MS] = [2 ** 20, 3_600_000];
const DIRECTORY = [1024 * MIB, ...Array(64).fill(16 * MIB)];

async function setUp(bench) {
  const s3 = await startS3();
  bench.defer(s3.stop);
  const store = openStore(s3.url, { env: s3.env });
  const measured = { stallMs: [], publishMs: [], blockingMs: [] };
  return { ...(await shareRedis(bench)), s3, store, measured };
}

/** A new server is slow until its volumes exist, and a new client until its code is compiled. */
function warmUp(bench) {
  bench.measured.warm ??= blockingSaveMs(bench).then(() => backgroundSave(bench));
  return bench.measured.warm;
}

async function background(bench) {
  await warmUp(bench);
  const timings = await backgroundSave(bench);
  for (const [name, ms] of Object.entries(timings)) bench.measured[name].push(ms);
  return timings;
}

async function blocking(bench) {
  await warmUp(bench);
  bench.measured.blockingMs.push(await blockingSaveMs(bench));
  return bench.measured.blockingMs.at(-1);
}

const largeStateRow = (name, work, timing, atMost) => ({
  name,
  work: `256 MiB of state: ${work}`,
  unit: 'ms',
  contestants: { spotbatch: async (bench) => (await background(bench))[timing], 'blocking upload and copy': blocking },
  target: { atMost },
});

async function directoryMemory(bench) {
  const { client, hire } = await deployOnS3(bench);
  await hire();
  const sizes = DIRECTORY.map(bench.scaled);
  const job = await client.wait(await client.submit({ task: 'directory', backoff: 0, params: { sizes } }));
  assert.deepEqual([job.state, job.failedAttempts], ['finished', 1]);
  const { bytes, peakMiB } = (await client.unit(job, 0)).result;
  assert.equal(
    bytes,
    sizes.reduce((sum, size) => sum + size),
  );
  return peakMiB;
}

async function idleBoundary(bench) {
  const { client, hire } = await deployOnS3(bench);
  await hire();
  const job = await runJob(client, { task: 'idle', params: { steps: bench.scaled(10_000_000) } });
  return (await client.unit(job, 0)).result;
}

async function handover(bench) {
  const { client, records, hire, recorded } = await deployOnS3(bench);
  let worker = await hire();
  await client.submit({ task: 'handover', params: { records } });
  const gaps = [];
  for (let turn = 0; turn < bench.scaled(5); turn++) {
    await recorded('restored', turn);
    const idle = await hire();
    await worker.stop();
    gaps.push((await recorded('claimed', turn + 1)).at - (await recorded('committed', turn)).at);
    worker = idle;
  }
  return median(gaps);
}

/** A 30 s write, split into stall and publish as this run has measured them, and a reclaim every 4 hours. */
async function scenarioOf(bench, changes) {
  const { stallMs, publishMs, blockingMs } = bench.measured;
  if (stallMs.length === 0) await background(bench);
  if (blockingMs.length === 0) await blocking(bench);
  const [stallRatio, publishRatio] = [stallMs, publishMs].map((figures) => median(figures) / median(blockingMs));
  return { seed: 1, writeMs: 30_000, stallRatio, publishRatio, meanMs: 4 * HOUR_MS, ...changes };
}

const lossOf = (run, changes) => async (bench) => 100 * run(await scenarioOf(bench, changes)).total;

const hindsightRow = (name, work, changes) => ({
  name,
  work: `Simulated: ${work}`,
  unit: '% lost',
  contestants: { spotbatch: lossOf(simulate, changes), 'best with hindsight': lossOf(bestWithHindsight, changes) },
  target: { atMost: 1.15 },
});

export default {
  setUp,
  rows: [
    largeStateRow('save-stall', 'how long a save stalls the task', 'stallMs', 0.2),
    largeStateRow('save-publish', 'from the snapshot to its commit', 'publishMs', 1.25),
    {
      name: 'save-directory',
      work: "A worker's peak memory, saving and restoring a 2 GiB directory",
      unit: 'MiB',
      contestants: { spotbatch: directoryMemory },
      target: { atMost: 400 },
    },
    {
      name: 'idle-boundary',
      work: 'await unit.boundary() with no save due',
      unit: 'µs',
      contestants: { spotbatch: idleBoundary },
      target: { atMost: 1 },
    },
    {
      name: 'handover',
      work: 'After SIGTERM, from the last commit until an idle worker has the unit',
      unit: 'ms',
      contestants: { spotbatch: handover },
      target: { atMost: 1000 },
    },
    {
      name: 'reclaims-4h',
      work: 'Simulated: a 30 s write, and an unannounced reclaim every 4 hours',
      unit: '% lost',
      contestants: {
        spotbatch: lossOf(simulate),
        'best blocking interval': lossOf(bestWithHindsight, { stallRatio: 1, publishRatio: 0 }),
      },
      target: { atMost: 3.2, absolute: true },
    },
    hindsightRow('reclaims-30m', 'a reclaim every 30 minutes', { meanMs: HOUR_MS / 2 }),
    hindsightRow('reclaims-24h', 'a reclaim every 24 hours', { meanMs: 24 * HOUR_MS }),
    hindsightRow('reclaims-growth', 'a state that grows tenfold', { growth: 10 }),
    {
      name: 'real-kills',
      work: '20 workers killed after 3 s on average, with a stall of 60 ms',
      unit: '% lost',
      contestants: { spotbatch: withRealKills, simulation: withSimulatedKills },
      target: { atMost: 1.15 },
    },
  ],
};
