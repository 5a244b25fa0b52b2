import { isoOf, isoOrNull } from '@spotbatch/calendar';
import type { AttemptRecord, FailureGroup, TaskError, UnitDetail, UnitState } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { noSuchJob, type StoredJob } from '../jobs/stored-job.ts';
import { jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';
import { type Past, parseHistory, parseReport } from './records.ts';

const PAGE = 1000;

/** Neighbours that differ only in `texts`, which has each one's item and result. Absent text is empty. */
type UnitRange = [first: number, state: UnitState, past: Past, retryAt: number, ...texts: string[]];

async function readRanges(connection: Connection, job: StoredJob, first: number, most: number, state = '') {
  const args = [job.incarnation, first, most, state];
  const reply = await connection.run<'missing' | [number, ...UnitRange[]]>('read-units', jobKey(job), args);
  if (reply === 'missing') throw noSuchJob(job);
  const [next, ...ranges] = reply;
  return { next, ranges };
}

/** The error that a unit which has not succeeded is known by: its last failure or loss, or else its last interruption. */
function lastError(state: UnitState, attempts: AttemptRecord[]): TaskError | null {
  if (state === 'succeeded') return null;
  return (attempts.findLast(({ outcome }) => outcome !== 'interrupted') ?? attempts.at(-1))?.error ?? null;
}

function linesOf([first, state, past, , ...texts]: UnitRange): string {
  const error = past.length > 0 ? JSON.stringify(lastError(state, parseHistory(past))) : 'null';
  const [middle, end] = [`,"state":"${state}","result":`, `,"error":${error}}\n`];
  let lines = '';
  for (let at = 0; at < texts.length; at += 2) {
    lines += `{"index":${first + at / 2},"item":${texts[at] || 'null'}${middle}${texts[at + 1] || 'null'}${end}`;
  }
  return lines;
}

/** The job's results as JSON lines, a page at a time. Items and results pass through as the text that was stored. */
export async function* resultLines(connection: Connection, job: StoredJob, from: number, wanted?: UnitState) {
  const read = (first: number) =>
    first < job.plan.completions ? readRanges(connection, job, first, PAGE, wanted) : undefined;
  for (let page = read(from); page; ) {
    const { next, ranges } = await page;
    // Redis reads the next page while this one is sent. If the reader leaves, nobody awaits it.
    page = read(next);
    page?.catch(() => {});
    if (ranges.length > 0) yield ranges.map(linesOf).join('');
  }
}

async function findLiveAttempt(connection: Connection, job: StoredJob, index: number, attempt: number) {
  const leases = await connection.client.zrange(`${jobKey(job)}:leases`, 0, -1);
  for (let at = 0; at < leases.length; at += PAGE) {
    const args = [index, ...leases.slice(at, at + PAGE)];
    const [worker, startedAt] = await connection.run<[string?, number?]>('find-attempt', jobKey(job), args);
    if (!worker || !startedAt) continue;
    return [{ index, attempt, outcome: null, worker, startedAt: isoOf(startedAt), endedAt: null, error: null }];
  }
  return [];
}

export async function readUnit(connection: Connection, job: StoredJob, index: number): Promise<UnitDetail> {
  const note = (kind: string) => connection.client.hget(`${jobKey(job)}:${kind}`, String(index));
  const [{ ranges }, progress, output] = await Promise.all([
    readRanges(connection, job, index, 1),
    note('progress'),
    note('output'),
  ]);
  if (!ranges[0]) {
    const message = `Job "${job.id}" has no unit ${index}: its units are 0 to ${job.plan.completions - 1}.`;
    throw new SpotbatchError('not_found', message);
  }
  const [, state, stored, retryAt, item, result] = ranges[0];
  const past = parseHistory(stored);
  const live =
    state === 'running' ? await findLiveAttempt(connection, job, index, (past.at(-1)?.attempt ?? 0) + 1) : [];
  return {
    index,
    item: JSON.parse(item || 'null'),
    state,
    result: JSON.parse(result || 'null'),
    error: lastError(state, past),
    attempts: [...past, ...live],
    retryAt: job.state === 'stopping' || hasEnded(job.state) ? null : isoOrNull(retryAt),
    progress: state === 'succeeded' ? null : JSON.parse(progress ?? 'null'),
    output,
  };
}

/** The job's failures by cause, the most common first. */
export async function readFailures(connection: Connection, job: StoredJob): Promise<FailureGroup[]> {
  const [counts, examples] = await Promise.all([
    connection.client.hgetall(`${jobKey(job)}:causes`),
    connection.client.hgetall(`${jobKey(job)}:examples`),
  ]);
  return Object.entries(examples)
    .map(([cause, example]) => ({ cause, count: Number(counts[cause] ?? 1), example: parseReport(example) }))
    .sort((a, b) => b.count - a.count);
}
