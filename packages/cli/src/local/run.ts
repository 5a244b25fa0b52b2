import { appendFileSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { createLogger, type Logger } from '@spotbatch/runtime';
import { hasEnded, type JobStatus, type Spec, SpotbatchError } from '@spotbatch/sdk';
import type { TaskSource } from '@spotbatch/worker';
import { usesItem } from '@spotbatch/worker/arguments';
import { EXIT } from '../exit-codes.ts';
import { follow, reportOutcome } from '../follow.ts';
import { listenForStop, type StopRequest } from '../stop-request.ts';
import { note } from '../terminal/output.ts';
import type { RunFlags } from './flags.ts';
import { prepareFolder } from './folder.ts';
import { RunHistory } from './run-history.ts';
import { type IdentifiedRun, identifyRun } from './run-identity.ts';
import { type Stack, withStack } from './stack.ts';

const LOG = 'run.log';
const PAUSE_TIMEOUT_MS = 5000;

/**
 * Whether to warn that a program is not passed its item. Other tools append the item to a command that has no {}, so a
 * user may expect that. A program that uses spotbatch's other features knows where its item is.
 */
function mayMissItem(tasks: TaskSource): boolean {
  if (!('program' in tasks)) return false;
  const { args = [], inputFiles, resumable, checkpoint } = tasks.program;
  return !usesItem(args) && !inputFiles && !resumable && !checkpoint;
}

function openLog(dir: string): (service: string) => Logger {
  const descriptor = openSync(join(dir, LOG), 'w', 0o600);
  const write = (line: string) => {
    try {
      appendFileSync(descriptor, line);
    } catch {
      // On a full disk the line is lost. To throw would break off whatever was being logged.
    }
  };
  return (service) => createLogger(service, { write });
}

/** Returns the job as it stands once the worker has gone, or undefined if it was never submitted. */
async function work(stack: Stack, run: IdentifiedRun, tasks: TaskSource, flags: RunFlags, stop: StopRequest) {
  const { client } = stack;
  const tell = (message: string) => flags.json || note(message);
  const history = new RunHistory(client, run, tell, stop.signal);
  const earlier = await history.findEarlier(flags);
  await history.cancelOtherRuns(earlier);

  const settings = { concurrency: flags.concurrency ?? run.width, drainTimeoutMs: flags.drainTimeout };
  const worker = await stop.unlessStuck(stack.startWorker({ tasks: { ...tasks, echo: true }, ...settings }));
  if (!worker) return undefined;
  let job: JobStatus | undefined;
  try {
    if (!worker.tasks.includes(run.spec.task)) {
      const message = `${flags.tasks} has no task "${run.spec.task}". Its tasks are: ${worker.tasks.join(', ')}.`;
      throw new SpotbatchError('invalid_input', message);
    }
    job = await history.start(earlier, flags);
    if (!earlier) tell(`Running ${job.id}.`);
    // The worker also ends when it is drained from outside.
    await Promise.race([follow(client, job, flags, stop.signal), worker.stopped]);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    tell('Stopping. Running units get time to finish or to save.');
  } finally {
    stop.request();
    await worker.stop();
  }
  if (!job) return undefined;
  // The job is paused so that the next `dev` does not continue it unasked. A job that has ended refuses the pause.
  const { id } = job;
  return client.pause(id, { timeoutMs: PAUSE_TIMEOUT_MS }).catch(() => client.get(id));
}

export async function run(spec: Spec, tasks: TaskSource, flags: RunFlags): Promise<void> {
  const { dir, checkpoints } = flags;
  prepareFolder(dir);
  // The items are read before the folder is locked, as they may be piped from a command that needs the lock.
  const identified = await identifyRun(spec, tasks, dir);
  if (spec.items && !flags.json && mayMissItem(tasks)) {
    note('No argument holds {}, so the program gets its item only as SPOTBATCH_ITEM.');
  }
  const stop = listenForStop(note);
  const options = { dir, checkpoints, hasTaskFile: 'file' in tasks, signal: stop.signal, openLog: () => openLog(dir) };
  const job = await withStack({ ...options, owner: 'run' }, (stack) => work(stack, identified, tasks, flags, stop));

  if (job) await reportOutcome(job, flags);
  if (!job || !hasEnded(job.state)) process.exitCode = EXIT.interrupted;
  if (!job || flags.json) return;
  if (job.state === 'finished') note(`\nIts results: spotbatch results ${job.id}`);
  else if (job.state !== 'failed') note('\nThe same command goes on from here.');
  else note(`\nAdd --retry to run only what has not succeeded. The log is ${join(dir, LOG)}.`);
}
