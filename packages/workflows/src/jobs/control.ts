import { randomUUID } from 'node:crypto';
import { type Control, type JobRef, type Ledger, noSuchJob, type StoredJob } from '@spotbatch/ledger';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { reportRetry, reserveRunForRetry } from '../schedules/run-reports.ts';
import { freeShare, freeUnusedWidth, reserveWidth } from '../teams/caps.ts';
import { admitOrWrapUp } from './lifecycle.ts';
import { refusalOf } from './refusal.ts';

/** Returns the new offers, or undefined if the caller has to prepare the action afresh. */
async function apply(ledger: Ledger, ref: JobRef, control: Control, seen?: StoredJob): Promise<string[] | undefined> {
  const { action, generation } = control;
  const reply = await ledger.jobs.control(ref, control, seen);
  switch (reply[0]) {
    case 'ok':
      return reply[1];
    case 'again':
      return undefined;
    case 'missing':
      throw noSuchJob(ref);
    case 'wrong_generation': {
      const message = `Job "${ref.id}" is in generation ${reply[1]}, and the call was meant for generation ${generation}.`;
      throw new SpotbatchError('wrong_state', message);
    }
    case 'wrong_state': {
      const rule =
        action === 'retry'
          ? 'Only a failed or cancelled job can be retried'
          : 'Only a pending, running or paused job can be paused, resumed or resized';
      throw new SpotbatchError('wrong_state', `Job "${ref.id}" is ${reply[1]}. ${rule}.`);
    }
  }
}

/** A schedule's run first reserves a place among the schedule's live runs. A caller that stalls loses it, and asks again. */
async function retry(ledger: Ledger, ref: JobRef, control: Control): Promise<StoredJob> {
  const { catalog } = ledger.jobs;
  const intent = { job: ref, token: randomUUID() };
  let reservation: number | undefined;
  try {
    for (;;) {
      const before = await ledger.jobs.require(ref);
      // A call for another generation must not take a place in the job's schedule.
      const isMeant = (control.generation ?? before.generation) === before.generation;
      if (isMeant) reservation = await reserveRunForRetry(ledger, before);
      await catalog.intend(intent);
      if (await apply(ledger, ref, control, before)) break;
      await admitOrWrapUp(ledger, ref);
    }
  } catch (error) {
    // Only a refusal is known to have changed nothing.
    if (error instanceof SpotbatchError && error.code !== 'unavailable') {
      await catalog.dropIntent(intent);
      await reportRetry(ledger, ref, reservation);
    }
    throw error;
  }
  const reopened = await ledger.jobs.require(ref);
  await catalog.putDurably(reopened, 1000, intent);
  await reportRetry(ledger, ref, reservation);
  const job = (await admitOrWrapUp(ledger, ref)) ?? reopened;
  if (job.refusedIn !== job.generation) return job;
  // A retry that was refused has gone back to how it had ended before.
  const [reason, detail] = await ledger.jobs.readRetryRefusal(ref);
  throw refusalOf(reason, detail, 'retry') ?? noSuchJob(ref);
}

/** The new width is reserved with the team first, and what the job does not hold afterwards is given back. */
async function resize(ledger: Ledger, ref: JobRef, control: Control & { action: 'width' }): Promise<string[]> {
  const named = { ...control, request: control.request ?? randomUUID() };
  try {
    for (;;) {
      const job = await ledger.jobs.require(ref);
      const refused = hasEnded(job.state) ? undefined : await reserveWidth(ledger, job, control.width);
      if (refused) throw refusalOf(refused.reason, refused.detail, 'submit');
      const offers = await apply(ledger, ref, named, job);
      if (offers) return offers;
    }
  } finally {
    const job = await ledger.jobs.readDurably(ref);
    if (job) await (hasEnded(job.state) ? freeShare(ledger, job) : freeUnusedWidth(ledger, job));
  }
}

/** Applies an operator's action, and returns the job as it then is. */
export async function controlJob(ledger: Ledger, ref: JobRef, action: Control): Promise<StoredJob> {
  if (action.action === 'retry') return retry(ledger, ref, action);
  const offers = await (action.action === 'width' ? resize(ledger, ref, action) : apply(ledger, ref, action));
  const job = await admitOrWrapUp(ledger, ref);
  if (!job) throw noSuchJob(ref);
  await ledger.jobs.slots.enqueue(job, offers ?? []);
  return job;
}
