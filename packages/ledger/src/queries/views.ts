// The data behind a job's charts. Each answer has a bounded size, however large or old the job is.
import { isoOf } from '@spotbatch/calendar';
import type { AttemptSaves, JobSample, MapCell, UnitMap } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { noSuchJob, requireJob } from '../jobs/stored-job.ts';
import { type JobRef, jobKey } from '../keys.ts';
import type { Connection } from '../redis/connection.ts';

const MOST_CELLS = 1000;
/** These two bound how long one step of a map holds Redis. */
const STEP_CELLS = 500;
const STEP_UNITS = 20_000_000;

type MapReply = 'missing' | [exact: number, ...cells: [number, number, number, number][]];

/** The least of 1, 2, 5, 10, 20 and so on that fits, so that cells begin at round indexes. */
function cellSizeFor(units: number): number {
  for (let power = 1; ; power *= 10) {
    const size = [power, 2 * power, 5 * power].find((round) => round * MOST_CELLS >= units);
    if (size) return size;
  }
}

export async function readUnitMap(
  connection: Connection,
  ref: JobRef,
  from: number,
  wantedTo = Number.POSITIVE_INFINITY,
): Promise<UnitMap> {
  const job = await requireJob(connection, ref);
  const to = Math.min(wantedTo, job.plan.completions);
  if (from >= to) {
    const message = `from is ${from}, but must be below ${to}. The units of job "${job.id}" are 0 to ${job.plan.completions - 1}.`;
    throw new SpotbatchError('invalid_input', message);
  }
  const cellSize = cellSizeFor(to - from);
  const step = cellSize * Math.min(STEP_CELLS, Math.ceil(STEP_UNITS / cellSize));
  const cells: MapCell[] = [];
  let exact = true;
  for (let first = from; first < to; first += step) {
    const args = [job.incarnation, first, Math.min(to, first + step), cellSize];
    const reply = await connection.run<MapReply>('read-map', jobKey(job), args);
    if (reply === 'missing') throw noSuchJob(job);
    const [isExact, ...counts] = reply;
    exact &&= isExact === 1;
    for (const [succeeded, running, waiting, failed] of counts) {
      const size = Math.min(cellSize, to - from - cells.length * cellSize);
      cells.push({ succeeded, running, waiting, failed, pending: size - succeeded - running - waiting - failed });
    }
  }
  return { from, to, cellSize, exact, cells };
}

/** The job's width and progress over time, oldest first. The last sample is the job as it is now, or as it ended. */
export async function readSamples(connection: Connection, ref: JobRef): Promise<JobSample[]> {
  // The samples are read first, so that none is newer than the job.
  const lines = await connection.client.lrange(`${jobKey(ref)}:samples`, 0, -1);
  const { running, width, succeeded, losses, ...job } = await requireJob(connection, ref);
  const samples = lines.map((line) => {
    const [at = 0, , running = 0, leastRunning = 0, width = 0, succeeded = 0, losses = 0] = line.split(' ').map(Number);
    return { time: isoOf(at), running, leastRunning, width, succeeded, losses };
  });
  const time = isoOf(hasEnded(job.state) ? job.endedAt : job.now);
  const latest = { time, running, leastRunning: running, width, succeeded, losses };
  return [...samples.filter((sample) => sample.time < time), latest];
}

/** The commits of a unit's latest attempts, oldest first. */
export async function readSaves(connection: Connection, ref: JobRef, index: number): Promise<AttemptSaves[]> {
  await requireJob(connection, ref);
  const stored = await connection.client.hget(`${jobKey(ref)}:saves`, String(index));
  const attempts: { attempt: number; count: number; times: number[] }[] = JSON.parse(stored ?? '[]');
  return attempts.map(({ attempt, count, times }) => ({ attempt, count, times: times.map(isoOf) }));
}
