import { hasEnded } from '@spotbatch/protocol/states';
import { until } from '@spotbatch/testbed';
import { JOB_CHECKS, oneHolderOfEachName } from './checks/jobs.js';
import { findLeaks } from './checks/leaks.js';
import { dice as diceFor } from './dice.js';
import { gather, readAttempts } from './evidence.js';
import { FAULTS, injectFaults } from './faults.js';
import { submitters } from './load.js';
import { applySchedules, findScheduleFaults, schedulesAreOver } from './schedules.js';
import { World } from './world.js';

const FAULTS_AT_ONCE = 4;
const SETTLE_MS = 120_000;

async function listJobs(world) {
  const jobs = [];
  for await (const job of world.clients[0].jobs()) jobs.push(job);
  return jobs;
}

async function* inspect(world, acknowledged, counts) {
  const allEnded = async () =>
    (await schedulesAreOver(world)) && (await listJobs(world)).every(({ state }) => hasEnded(state));
  await until(allEnded, { timeoutMs: SETTLE_MS, intervalMs: 500 }).catch(() => {});
  for (const service of world.services) yield* service.troubles();

  const [listed, recorded, jobs] = [await listJobs(world), readAttempts(world.recordsFile), []];
  for (const { spec } of acknowledged) {
    if (!listed.some(({ id }) => id === spec.id)) yield `${spec.id} was acknowledged, and is lost`;
  }
  for (const { id, state, running, waiting } of listed) {
    if (!hasEnded(state)) yield `${id} never ended: ${JSON.stringify({ state, running, waiting })}`;
    const evidence = await gather(world, id, recorded.get(id));
    const sent = acknowledged.find(({ spec }) => spec.id === id);
    const job = { spec: { width: evidence.status.width }, controls: [], ...sent, ...evidence };
    jobs.push(job);
    for (const [check, find] of Object.entries(JOB_CHECKS)) {
      for (const violation of find(job, world)) yield `${check}: ${id}: ${violation}`;
    }
  }
  yield* oneHolderOfEachName(jobs);
  yield* findScheduleFaults(world, jobs, counts);
  const attempts = jobs.flatMap((job) => job.attempts);
  const sum = (field) => jobs.reduce((total, { status }) => total + status[field], 0);
  Object.assign(counts, { jobs: jobs.length, attempts: attempts.length, losses: sum('losses') });
  counts.restores = attempts.filter(({ restored }) => restored?.step > 0).length;
  if (listed.every(({ state }) => hasEnded(state))) yield* findLeaks(world);
}

/** Runs work and faults side by side, lets the system settle, and checks what it did. */
export async function runChaos({ seed, minutes, layout, without, faults, say = () => {}, keepLogs }) {
  const [world, dice] = [new World(), diceFor(seed)];
  const outcome = { faults: {}, counts: {}, violations: [] };
  const onFault = (name, victim = '') => {
    outcome.faults[name] = (outcome.faults[name] ?? 0) + 1;
    say(`${name}  ${victim}`);
  };
  try {
    await world.start({ layout, without });
    const end = Date.now() + minutes * 60_000;
    const users = submitters(world, dice);
    await applySchedules(world, end);
    const inTurn = faults.filter((name) => !FAULTS[name].isSteady);
    const steady = faults.filter((name) => FAULTS[name].isSteady);
    const injecting = [...Array(FAULTS_AT_ONCE).fill(inTurn), steady]
      .filter((names) => names.length > 0)
      .map((names) => injectFaults(world, { names, dice: dice.fork(), end, onFault }));
    await Promise.all([...users.map((user) => user.run(end)), ...injecting]);
    say('Checking');
    const acknowledged = users.flatMap(({ jobs }) => jobs);
    for await (const violation of inspect(world, acknowledged, outcome.counts)) outcome.violations.push(violation);
    return outcome;
  } finally {
    keepLogs?.(world);
    await world.stop();
  }
}
