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

/**
 * A job as the API tells it, joined with its attempts' own records. `liveUntil` is a time up to which an attempt surely
 * held its fence. An attempt claimed around a failover `isDoubtful`: the new master may never have heard of it.
 */
export async function gather(world, id, recorded = []) {
  const [client] = world.clients;
  const status = await client.get(id);
  const units = [];
  for await (const { index } of client.results(id)) units.push(await client.unit(id, index));
  const attempts = recorded.map((attempt) => {
    const { attempts: history, result } = units[attempt.index];
    const told = history.find(({ startedAt }) => Date.parse(startedAt) === Math.floor(attempt.claimedAt));
    const isKnown = told !== undefined || result?.fence === attempt.fence;
    const ends = [told && Date.parse(told.endedAt), attempt.end?.at].filter(Boolean);
    const isNearFailover = world.failovers.some(({ from, to }) => attempt.claimedAt > from && attempt.claimedAt < to);
    return { ...attempt, liveUntil: isKnown ? Math.min(...ends) : 0, isDoubtful: isNearFailover && !isKnown };
  });
  return { id, status, units, attempts: attempts.filter(({ isDoubtful }) => !isDoubtful) };
}
