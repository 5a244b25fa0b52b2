import { setTimeout as sleep } from 'node:timers/promises';
import { LOSS_DECAY_MS, PRIOR_MEAN_MS } from '@spotbatch/checkpoint/interval';
import { lifetimes, simulate } from '@spotbatch/checkpoint/simulation';
import { Ledger } from '@spotbatch/ledger';
import { machineTime } from '../work.js';
import { deployOnS3 } from './fleet.js';

const SEED = 1;
const KILLS = 20;
const STALL_MS = 60;
const MEAN_MS = 3000;
/** The prior would take hours to fade, so the fleet begins with the past that makes M right. */
const HISTORY = { workerHours: 0, events: PRIOR_MEAN_MS / MEAN_MS - 1 };

const lifetimesOf = (bench) => Array.from({ length: bench.scaled(KILLS) }, lifetimes(SEED, MEAN_MS));

async function giveHistory(url) {
  const ledger = await Ledger.open({ url, log: console });
  for (let event = 0; event < HISTORY.events; event++) {
    await ledger.workers.fleet.beat({ id: 'past', fleet: 'default', tasks: [] }, {}, LOSS_DECAY_MS);
    await ledger.workers.fleet.leave('past', true, LOSS_DECAY_MS);
  }
  ledger.close();
}

/** The percentage of the workers' lives that left no work behind, by the task's own account. */
export async function withRealKills(bench) {
  const { client, redisUrl, records, hire, recorded } = await deployOnS3(bench);
  await giveHistory(redisUrl);
  let worker = await hire();
  const job = await client.submit({ task: 'mortal', maxLosses: 1000, params: { records, stallMs: STALL_MS } });
  const lives = lifetimesOf(bench);
  let livedMs = 0;
  for (const [life, lifetimeMs] of lives.entries()) {
    const { at } = await recorded('restored', life);
    await sleep(at + lifetimeMs - machineTime());
    livedMs += machineTime() - at;
    await worker.kill();
    worker = await hire();
  }
  const { workedMs } = await recorded('restored', lives.length);
  bench.measured.smallPublishMs = (await client.get(job)).checkpoints.latest?.publishMs;
  return 100 * (1 - workedMs / livedMs);
}

/** The same lifetimes, over and over, with the publish time that the real run had. */
export async function withSimulatedKills(bench) {
  const lives = lifetimesOf(bench);
  let life = 0;
  const costs = { writeMs: STALL_MS, stallRatio: 1, publishRatio: (bench.measured.smallPublishMs ?? 0) / STALL_MS };
  const fleet = { meanMs: MEAN_MS, workers: 1, history: HISTORY };
  // The last life is endless, for a scaled run in which none is long enough to save.
  const nextLifetime = () => (life < 100 * lives.length ? lives[life++ % lives.length] : Number.POSITIVE_INFINITY);
  const workMs = 50 * lives.reduce((sum, ms) => sum + ms);
  return 100 * simulate({ seed: SEED, ...costs, ...fleet, workMs, trials: 1 }, nextLifetime).total;
}
