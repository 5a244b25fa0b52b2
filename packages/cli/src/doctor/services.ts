import type { Page } from '@spotbatch/protocol';
import { formatDuration } from '@spotbatch/protocol/duration';
import { type Spotbatch, SpotbatchError } from '@spotbatch/sdk';
import { type CheckResult, type DoctorFinding, runCheck } from './finding.ts';

const CALL = { timeoutMs: 10_000 };
const PAGE_SIZE = 500;
/** A trigger this late means that no scheduler runs: a running scheduler is late only by milliseconds. */
const OVERDUE_MS = 10_000;
const MOST_NAMED = 5;

function named(names: string[]): string {
  const distinct = [...new Set(names)].sort();
  const rest = distinct.length - MOST_NAMED;
  return distinct.slice(0, MOST_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

async function readAll<Item>(
  read: (page: { limit: number; cursor: string | null }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const all: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await read({ limit: PAGE_SIZE, cursor });
    all.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return all;
}

const isUnauthorized = (error: unknown) => error instanceof SpotbatchError && error.code === 'unauthorized';

async function checkCoordinator(client: Spotbatch): Promise<CheckResult[]> {
  // The SDK explains why an address does not answer. A refused token shows that the coordinator answers, and is the
  // next check's concern.
  await client.me(CALL).catch((error) => {
    if (!isUnauthorized(error)) throw error;
  });
  const answer = await fetch(`${client.url}/readyz`, { signal: AbortSignal.timeout(CALL.timeoutMs) });
  if (answer.ok) return [['ok', `${client.url} is ready.`]];
  if (answer.status !== 503) return [['warning', `${client.url}/readyz answers ${answer.status}. Check the proxy.`]];
  const { failing } = (await answer.json()) as { failing: string[] };
  return [
    ['failed', `${client.url} is not ready (failing: ${failing.join(', ')}). Check its Redis, and read its log.`],
  ];
}

async function checkToken(client: Spotbatch): Promise<CheckResult[]> {
  const { name, role, team } = await client.me(CALL);
  return [['ok', `${name} is valid, as ${role}${team === null ? '' : ` in the team ${team}`}.`]];
}

async function checkWorkers(client: Spotbatch): Promise<CheckResult[]> {
  const [all, jobs] = await Promise.all([
    client.workers(CALL),
    readAll((page) => client.list({ state: 'running', ...page }, CALL)),
  ]);
  const workers = all.filter(({ state }) => state === 'working');
  const tasksWithNoWorker = jobs.filter(({ waiting }) => waiting?.cause === 'no_worker').map(({ task }) => task);
  const remedy = "Start `spotbatch worker TASKS` with the coordinator's SPOTBATCH_REDIS_URL.";
  const results: CheckResult[] = [];
  if (workers.length > 0) {
    const [busy, seats] = workers.reduce(([b, s], one) => [b + one.running, s + one.concurrency], [0, 0]);
    const tasks = named(workers.flatMap((worker) => worker.tasks));
    results.push(['ok', `${workers.length} working, with ${busy} of ${seats} places busy. Tasks: ${tasks}.`]);
  }
  if (tasksWithNoWorker.length > 0)
    results.push(['failed', `Jobs wait for a worker that has ${named(tasksWithNoWorker)}. ${remedy}`]);
  // A fleet may be scaled to nothing while nothing waits.
  return results.length > 0 ? results : [['warning', `No worker is live. ${remedy}`]];
}

async function checkSchedules(client: Spotbatch): Promise<CheckResult[]> {
  const items = await readAll((page) => client.schedules.list({ ...page, ...CALL }));
  const overdue = items.filter(({ overdueMs }) => overdueMs > OVERDUE_MS);
  if (overdue.length === 0) return [['ok', items.length > 0 ? 'No trigger is overdue.' : 'There are none.']];
  const longest = formatDuration(Math.max(...overdue.map(({ overdueMs }) => overdueMs)));
  const remedy = "Start `spotbatch scheduler` with the coordinator's SPOTBATCH_REDIS_URL.";
  return [['failed', `Overdue by up to ${longest}: ${named(overdue.map(({ name }) => name))}. ${remedy}`]];
}

/**
 * Checks the coordinator, then the token, then workers and schedules. A failed stage ends the checks, as each stage
 * needs the one before.
 */
export async function checkServices(connect: () => Spotbatch): Promise<DoctorFinding[]> {
  const findings: DoctorFinding[] = [];
  for (const stage of [
    { coordinator: checkCoordinator },
    { token: checkToken },
    { workers: checkWorkers, schedules: checkSchedules },
  ]) {
    for (const [name, check] of Object.entries(stage)) {
      findings.push(...(await runCheck(name as DoctorFinding['check'], async () => check(connect()))));
    }
    if (findings.some(({ state }) => state === 'failed')) break;
  }
  return findings;
}
