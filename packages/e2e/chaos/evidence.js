import { readFileSync } from 'node:fs';

/** A fence counts quarters of a microsecond since 2026, so it tells when Redis made the claim. */
const claimTimeOf = (fence) => Date.UTC(2026, 0, 1) + fence / 4000;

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

/** Whether a failover may have undone a write made between these two times. */
export const meetsFailover = (failovers, began, ended = began) =>
  failovers.some(({ from, to }) => began < to && ended > from);

/**
 * What the ledger knows of an attempt that a task recorded:
 * - `known`: it is in its unit's history, or its result stands.
 * - `forgotten`: the history holds only the latest attempts, and it is older than those.
 * - `undone`: it was claimed around a failover, and the new master may never have heard of it.
 * - `missing`: nothing, although it should.
 */
function standingOf(attempt, told, { attempts: history, result }, failovers) {
  if (told || result?.fence === attempt.fence) return 'known';
  if (meetsFailover(failovers, attempt.claimedAt)) return 'undone';
  const [oldest] = history.toSorted((a, b) => a.attempt - b.attempt);
  return oldest?.attempt > 1 && attempt.claimedAt < Date.parse(oldest.startedAt) ? 'forgotten' : 'missing';
}

/** A time up to which the attempt surely held its fence, or ran with nobody having revoked it. */
function liveUntil({ claimedAt, start, saves, end }, told, standing) {
  const lastSave = saves.at(-1)?.began;
  // It may have been reaped while it ran on, so only a commit proves anything.
  if (standing === 'forgotten') return lastSave ?? claimedAt;
  const ends = [told && Date.parse(told.endedAt), end?.at].filter(Boolean);
  return ends.length > 0 ? Math.min(...ends) : (lastSave ?? start.at);
}

/** Gives each recorded attempt its `standing` and `liveUntil`, and leaves out those that a failover undid. */
export function joinAttempts(recorded, units, failovers) {
  return recorded.flatMap((attempt) => {
    const unit = units[attempt.index];
    const told = unit.attempts.find(({ startedAt }) => Date.parse(startedAt) === Math.floor(attempt.claimedAt));
    const standing = standingOf(attempt, told, unit, failovers);
    return standing === 'undone' ? [] : { ...attempt, standing, liveUntil: liveUntil(attempt, told, standing) };
  });
}

/** A job as the API tells it, joined with its attempts' own records. */
export async function gather(world, id, recorded = []) {
  const [client] = world.clients;
  const status = await client.get(id);
  const units = [];
  for await (const { index } of client.results(id)) units.push(await client.unit(id, index));
  return { id, status, units, attempts: joinAttempts(recorded, units, world.failovers) };
}
