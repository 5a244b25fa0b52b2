import type { Page } from '@spotbatch/protocol';
import { formatDuration } from '@spotbatch/protocol/duration';
import { type Spotbatch, SpotbatchError } from '@spotbatch/sdk';
import { examine, type Finding, type Verdict } from './finding.ts';

const CALL = { timeoutMs: 10_000 };
const PAGE_SIZE = 500;
/** A scheduler that runs is late by milliseconds. */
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

const blamesToken = (error: unknown) => error instanceof SpotbatchError && error.code === 'unauthorized';

async function checkCoordinator(client: Spotbatch): Promise<Verdict[]> {
  // The SDK explains why an address does not answer. A refusal is an answer.
  await client.me(CALL).catch((error) => {
    if (!blamesToken(error)) throw error;
  });
  const answer = await fetch(`${client.url}/readyz`, { signal: AbortSignal.timeout(CALL.timeoutMs) });
  if (answer.ok) return [['ok', `${client.url} is ready.`]];
  if (answer.status !== 503) return [['warning', `${client.url}/readyz answers ${answer.status}. Check the proxy.`]];
  const { failing } = (await answer.json()) as { failing: string[] };
  return [
    ['failed', `${client.url} is not ready (failing: ${failing.join(', ')}). Check its Redis, and read its log.`],
  ];
}

async function checkToken(client: Spotbatch): Promise<Verdict[]> {
  const { name, role, team } = await client.me(CALL);
  return [['ok', `${name} is valid, as ${role}${team === null ? '' : ` in the team ${team}`}.`]];
}

async function checkWorkers(client: Spotbatch): Promise<Verdict[]> {
  const [all, jobs] = await Promise.all([
    client.workers(CALL),
    readAll((page) => client.list({ state: 'running', ...page }, CALL)),
  ]);
  const workers = all.filter(({ state }) => state === 'working');
  const stranded = jobs.filter(({ waiting }) => waiting?.cause === 'no_worker').map(({ task }) => task);
  const remedy = "Start `spotbatch worker TASKS` with the coordinator's SPOTBATCH_REDIS_URL.";
  const verdicts: Verdict[] = [];
  if (workers.length > 0) {
    const [busy, seats] = workers.reduce(([b, s], one) => [b + one.running, s + one.concurrency], [0, 0]);
    const tasks = named(workers.flatMap((worker) => worker.tasks));
    verdicts.push(['ok', `${workers.length} working, with ${busy} of ${seats} places busy. Tasks: ${tasks}.`]);
  }
  if (stranded.length > 0) verdicts.push(['failed', `Jobs wait for a worker that has ${named(stranded)}. ${remedy}`]);
  // A fleet may be scaled to nothing while nothing waits.
  return verdicts.length > 0 ? verdicts : [['warning', `No worker is live. ${remedy}`]];
}

async function checkSchedules(client: Spotbatch): Promise<Verdict[]> {
  const items = await readAll((page) => client.schedules.list({ ...page, ...CALL }));
  const overdue = items.filter(({ overdueMs }) => overdueMs > OVERDUE_MS);
  if (overdue.length === 0) return [['ok', items.length > 0 ? 'No trigger is overdue.' : 'There are none.']];
  const longest = formatDuration(Math.max(...overdue.map(({ overdueMs }) => overdueMs)));
  const remedy = "Start `spotbatch scheduler` with the coordinator's SPOTBATCH_REDIS_URL.";
  return [['failed', `Overdue by up to ${longest}: ${named(overdue.map(({ name }) => name))}. ${remedy}`]];
}

/** What needs an earlier check to have passed is left out when that one has not. */
export async function checkServices(connect: () => Spotbatch): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const stage of [
    { coordinator: checkCoordinator },
    { token: checkToken },
    { workers: checkWorkers, schedules: checkSchedules },
  ]) {
    for (const [name, check] of Object.entries(stage)) {
      findings.push(...(await examine(name as Finding['check'], async () => check(connect()))));
    }
    if (findings.some(({ state }) => state === 'failed')) break;
  }
  return findings;
}
