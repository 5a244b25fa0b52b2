import { readFileSync } from 'node:fs';

/** A fence counts quarters of a microsecond since 2026, so it tells when Redis made the claim. */
const claimTimeOf = (fence) => Date.UTC(2026, 0, 1) + fence / 4000;

export const nameOf = ({ index, fence }) => `unit ${index} (fence ${fence})`;
export const historyOf = ({ units }) => units.flatMap(({ attempts }) => attempts);
/** For an entry of a history. A worker's id is its host, its pid and a random part. */
export const workerPidOf = ({ worker }) => Number(worker.split('-').at(-2));

/** What the tasks themselves wrote, by job: each attempt, with its events. */
export function readAttempts(file) {
  const jobs = new Map();
  for (const line of readFileSync(file, 'utf8').split('\n').slice(0, -1)) {
    const { event, job, index, fence, ...fields } = JSON.parse(line);
    const attempts = jobs.get(job) ?? jobs.set(job, new Map()).get(job);
    if (event === 'start') attempts.set(fence, { job, index, fence, claimedAt: claimTimeOf(fence), saves: [] });
    if (event === 'saved') attempts.get(fence).saves.push(fields);
    else attempts.get(fence)[event] = fields;
  }
  return new Map([...jobs].map(([job, attempts]) => [job, [...attempts.values()].sort((a, b) => a.fence - b.fence)]));
}

/** How many of the recorded attempts each runner started, by its pid. */
export function countStartsByRunner(attempts) {
  const counts = new Map();
  for (const { start } of attempts) if (start.runner) counts.set(start.runner, (counts.get(start.runner) ?? 0) + 1);
  return counts;
}

/** Whether a failover may have undone a write made between these two times. */
export const overlapsFailover = (failovers, began, ended = began) =>
  failovers.some(({ from, to }) => began < to && ended > from);

/**
 * What the ledger knows of an attempt that a task recorded:
 * - `known`: it is in its unit's history, or its result stands.
 * - `forgotten`: the history holds only the latest attempts, and it is older than those.
 * - `undone`: it was claimed around a failover, and the new master may never have heard of it.
 * - `missing`: nothing, although it should.
 */
function ledgerStatusOf(attempt, entry, { attempts: history, result }, failovers) {
  if (entry || result?.fence === attempt.fence) return 'known';
  if (overlapsFailover(failovers, attempt.claimedAt)) return 'undone';
  const [oldest] = history.toSorted((a, b) => a.attempt - b.attempt);
  return oldest?.attempt > 1 && attempt.claimedAt < Date.parse(oldest.startedAt) ? 'forgotten' : 'missing';
}

/** A time up to which the attempt surely held its fence, or ran with nobody having revoked it. */
function liveUntil({ claimedAt, start, saves, end }, entry, ledgerStatus) {
  const lastSave = saves.at(-1)?.began;
  // It may have been reaped while it ran on, so only a commit proves anything.
  if (ledgerStatus === 'forgotten') return lastSave ?? claimedAt;
  const ends = [entry && Date.parse(entry.endedAt), end?.at].filter(Boolean);
  return ends.length > 0 ? Math.min(...ends) : (lastSave ?? start.at);
}

/** Adds its history's `entry`, `ledgerStatus` and `liveUntil` to each attempt, and drops those that a failover undid. */
export function joinAttempts(recorded, units, failovers) {
  return recorded.flatMap((attempt) => {
    const unit = units[attempt.index];
    const entry = unit.attempts.find(({ startedAt }) => Date.parse(startedAt) === Math.floor(attempt.claimedAt));
    const ledgerStatus = ledgerStatusOf(attempt, entry, unit, failovers);
    return ledgerStatus === 'undone'
      ? []
      : { ...attempt, entry, ledgerStatus, liveUntil: liveUntil(attempt, entry, ledgerStatus) };
  });
}

/** A job as the API reports it, joined with its attempts' own records. */
export async function readJob(deployment, id, recorded = []) {
  const [client] = deployment.clients;
  const status = await client.get(id);
  const units = [];
  for await (const { index } of client.results(id)) units.push(await client.unit(id, index));
  return { id, status, units, attempts: joinAttempts(recorded, units, deployment.failovers) };
}
