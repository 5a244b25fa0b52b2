// The schedules of a chaos run, one for each overlap rule, and the checks of their records.
const RULES = ['skip', 'allow', 'replace', 'queue'];
const EVERY_MS = 2000;

export async function applySchedules({ clients: [client] }, end) {
  const job = { task: 'work', completions: 3, width: 2, retryBudget: 100, backoff: '50ms' };
  const common = { every: `${EVERY_MS}ms`, catchUpWindow: '5s', endAt: new Date(end).toISOString() };
  for (const overlap of RULES) {
    const own = { name: overlap, overlap, ...(overlap === 'queue' && { maxQueued: 3 }) };
    await client.schedules.apply({ ...common, ...own, job: { ...job, params: { mostMs: 1300, failing: 0.05 } } });
  }
}

export async function schedulesAreOver({ clients: [client] }) {
  const { items } = await client.schedules.list();
  return items.every(({ state, live, queued }) => state === 'ended' && live.length + queued === 0);
}

async function readAll(readPage) {
  const all = [];
  let cursor;
  do {
    const page = await readPage({ cursor });
    all.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return all;
}

function* checkRecords({ createdAt, endAt }, records, runs, gaps) {
  const times = records.flatMap(({ period, count }) =>
    Array.from({ length: count }, (_, at) => Date.parse(period.end) - at * EVERY_MS),
  );
  const [first, last] = [createdAt, endAt].map((time) => Math.floor(Date.parse(time) / EVERY_MS) * EVERY_MS);
  for (let time = first + EVERY_MS; time <= last; time += EVERY_MS) {
    const trigger = new Date(time).toISOString();
    const covers = ({ start, end }) => start < trigger && trigger <= end;
    const own = runs.filter(({ status }) => covers(status.period));
    const recorded = times.filter((one) => one === time).length;
    if (recorded !== 1) yield `${trigger} has ${recorded} records`;
    if (own.length > 1) yield `${trigger} has ${own.length} runs`;
    const isDone = own.some(({ status }) => status.state === 'finished');
    if (isDone === gaps.some(covers)) yield `${trigger} is ${isDone ? 'both done and' : 'neither done nor'} a gap`;
  }
  for (const { id } of runs) {
    if (!records.some(({ jobId, outcome }) => jobId === id && outcome === 'started')) yield `${id} is in no record`;
  }
  for (const { outcome, jobId, time } of records) {
    if (outcome === 'queued') yield `${time} is still queued`;
    if (outcome === 'started' && !runs.some(({ id }) => id === jobId)) yield `${time} started ${jobId}, which is lost`;
  }
}

/** It deletes the schedules, so that what is left of them afterwards is a leak. */
export async function* findScheduleFaults({ clients: [{ schedules }] }, jobs, counts) {
  counts.triggers = 0;
  for (const name of RULES) {
    const records = await readAll((page) => schedules.triggers(name, page));
    const gaps = await readAll((page) => schedules.gaps(name, page));
    const runs = jobs.filter(({ status }) => status.schedule === name);
    for (const violation of checkRecords(await schedules.get(name), records, runs, gaps)) yield `${name}: ${violation}`;
    counts.triggers += records.reduce((sum, { count }) => sum + count, 0);
    await schedules.delete(name);
  }
}
