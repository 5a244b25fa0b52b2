import { hasEnded } from '@spotbatch/protocol/states';
import { until } from '@spotbatch/testbed';
import { JOB_CHECKS, oneHolderOfEachName } from './checks/jobs.js';
import { findLeaks } from './checks/leaks.js';
import { isToRunApart } from './checks/runners.js';
import { Deployment } from './deployment.js';
import { countStartsByRunner, historyOf, readAttempts, readJob } from './evidence.js';
import { FAULTS, injectFaults } from './faults.js';
import { submitters } from './load.js';
import { seededRandom } from './random.js';
import { applySchedules, findScheduleFaults, schedulesAreOver } from './schedules.js';

const FAULTS_AT_ONCE = 4;
const SETTLE_MS = 120_000;

async function listJobs(deployment) {
  const jobs = [];
  for await (const job of deployment.clients[0].jobs()) jobs.push(job);
  return jobs;
}

async function* inspect(deployment, acknowledged, counts) {
  const allEnded = async () =>
    (await schedulesAreOver(deployment)) && (await listJobs(deployment)).every(({ state }) => hasEnded(state));
  await until(allEnded, { timeoutMs: SETTLE_MS, intervalMs: 500 }).catch(() => {});

  const [listed, recorded, jobs] = [await listJobs(deployment), readAttempts(deployment.recordsFile), []];
  const startsByRunner = countStartsByRunner([...recorded.values()].flat());
  const run = { failovers: deployment.failovers, faults: deployment.faults, startsByRunner };
  for (const { spec } of acknowledged) {
    if (!listed.some(({ id }) => id === spec.id)) yield `${spec.id} was acknowledged, and is lost`;
  }
  for (const { id, state, running, waiting } of listed) {
    if (!hasEnded(state)) yield `${id} never ended: ${JSON.stringify({ state, running, waiting })}`;
    const evidence = await readJob(deployment, id, recorded.get(id));
    const sent = acknowledged.find(({ spec }) => spec.id === id);
    const job = { spec: { width: evidence.status.width }, controls: [], ...sent, ...evidence };
    jobs.push(job);
    for (const [check, find] of Object.entries(JOB_CHECKS)) {
      for (const violation of find(job, run)) yield `${check}: ${id}: ${violation}`;
    }
  }
  yield* oneHolderOfEachName(jobs);
  yield* findScheduleFaults(deployment, jobs, counts);
  const attempts = jobs.flatMap((job) => job.attempts);
  const sum = (field) => jobs.reduce((total, { status }) => total + status[field], 0);
  Object.assign(counts, { jobs: jobs.length, attempts: attempts.length, losses: sum('losses') });
  counts.restores = attempts.filter(({ restored }) => restored?.step > 0).length;
  counts['interruptions to run apart'] = jobs.flatMap(historyOf).filter(isToRunApart).length;
  if (listed.every(({ state }) => hasEnded(state))) yield* findLeaks(deployment);
  await Promise.all(deployment.services.map((service) => service.end('kill')));
  for (const service of deployment.services) yield* service.unexpectedErrors();
}

/** Runs work and faults side by side, lets the system settle, and checks what it did. */
export async function runChaos({ seed, minutes, layout, without, faults, say = () => {}, keepLogs }) {
  const [deployment, random] = [new Deployment(), seededRandom(seed)];
  const outcome = { faults: {}, counts: {}, violations: [] };
  const onFault = (name, target) => {
    outcome.faults[name] = (outcome.faults[name] ?? 0) + 1;
    say(`${name}  ${target}`);
  };
  try {
    await deployment.start({ layout, without });
    const end = Date.now() + minutes * 60_000;
    const users = submitters(deployment, random);
    await applySchedules(deployment, end);
    const continuous = faults.filter((name) => FAULTS[name].isContinuous);
    // Faults of runners and launchers take turns among themselves, or a short run would see only a handful.
    const ofChildren = faults.filter((name) => FAULTS[name].childTitle);
    const others = faults.filter((name) => !continuous.includes(name) && !ofChildren.includes(name));
    const injecting = [...Array(FAULTS_AT_ONCE).fill(others), continuous, ofChildren]
      .filter((names) => names.length > 0)
      .map((names) => injectFaults(deployment, { names, random: random.fork(), end, onFault }));
    await Promise.all([...users.map((user) => user.run(end)), ...injecting]);
    say('Checking');
    const acknowledged = users.flatMap(({ jobs }) => jobs);
    for await (const violation of inspect(deployment, acknowledged, outcome.counts)) outcome.violations.push(violation);
    return outcome;
  } finally {
    keepLogs?.(deployment);
    await deployment.stop();
  }
}
