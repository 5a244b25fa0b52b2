import { type JobStatus, type Spotbatch, SpotbatchError } from '@spotbatch/sdk';
import { exitCodeOf } from './exit-codes.ts';
import type { WaitFlags } from './flags.ts';
import { answer, note } from './terminal/output.ts';
import { startProgress } from './terminal/progress.ts';
import { describeJob } from './views/job.ts';

/** A wait is reported only after it has lasted this long, since every job waits a moment for a worker. */
const LASTING_MS = 2000;

type FollowFlags = WaitFlags & { json?: boolean };

/** The line that tells why a job is not running, if it needs one. A backoff ends by itself, and gets no line. */
function waitNoticeOf({ state, waiting, running }: JobStatus): string | undefined {
  if (state === 'paused') return 'The job is paused.';
  return waiting && waiting.cause !== 'backoff' && running === 0 ? `Waiting: ${waiting.message}` : undefined;
}

/** Shows progress until the job ends or `--timeout` passes, and returns its latest status. */
export async function follow(
  client: Spotbatch,
  first: JobStatus,
  flags: FollowFlags,
  signal?: AbortSignal,
): Promise<JobStatus> {
  const progress = startProgress(first);
  const told = new Set<string>();
  let job = first;
  let present: { kind: string | undefined; timer?: NodeJS.Timeout } = { kind: undefined };
  try {
    for await (job of client.watch(first.id, { signal, timeoutMs: flags.timeout })) {
      progress.show(job);
      const waitNotice = waitNoticeOf(job);
      const kind = waitNotice && (job.waiting?.cause ?? job.state);
      if (kind === present.kind) continue;
      clearTimeout(present.timer);
      present = { kind };
      if (!waitNotice || !kind || flags.json || told.has(kind)) continue;
      present.timer = setTimeout(() => {
        told.add(kind);
        note(waitNotice);
      }, LASTING_MS);
    }
  } catch (error) {
    if (!(error instanceof SpotbatchError && error.code === 'timeout' && flags.timeout !== undefined)) throw error;
    if (!flags.json) note('--timeout has passed. The job goes on.');
  } finally {
    clearTimeout(present.timer);
    progress.stop();
  }
  return job;
}

/** Prints the status of a job that was waited for, and sets the exit code by it. */
export async function reportOutcome(job: JobStatus, flags: FollowFlags): Promise<void> {
  await answer(flags, job, describeJob);
  process.exitCode = exitCodeOf(job);
}

export async function followAndReport(client: Spotbatch, job: JobStatus, flags: FollowFlags): Promise<void> {
  await reportOutcome(await follow(client, job, flags), flags);
}
