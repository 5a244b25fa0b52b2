import { randomUUID } from 'node:crypto';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { type JobRef, jobKey, KEYS } from '../keys.ts';
import type { Parts } from '../parts.ts';
import { refusalOf } from './refusal.ts';
import { noSuchJob, readJob, requireJob, type StoredJob } from './stored-job.ts';
import type { Upkeep } from './upkeep.ts';

export type Control = (
  | { action: 'cancel'; note?: string | undefined }
  | { action: 'pause' | 'resume' }
  | { action: 'width'; width: number }
  | { action: 'retry'; retryBudget?: number | undefined }
) & {
  /** The generation that is meant. Any other is left alone. */
  generation?: number | undefined;
  /** A call with the same value as an earlier one changes nothing. */
  request?: string | undefined;
};

type Reply = ['ok', string[]] | ['missing'] | ['again'] | ['wrong_generation', number] | ['wrong_state', string];

function valueIn(control: Control): string | number | undefined {
  if (control.action === 'cancel') return control.note;
  if (control.action === 'retry') return control.retryBudget;
  return control.action === 'width' ? control.width : undefined;
}

/** Returns the new offers, or undefined if the caller has to prepare the action afresh. */
async function apply(
  { connection }: Parts,
  ref: JobRef,
  control: Control,
  seen?: StoredJob,
): Promise<string[] | undefined> {
  const { action, generation } = control;
  const args = [
    action,
    `${action} ${control.request ?? randomUUID()}`,
    generation ?? '',
    valueIn(control) ?? '',
    seen?.grant ?? 0,
    seen?.revision ?? 0,
  ];
  const reply = await connection.durably(jobKey(ref), () => connection.run<Reply>('control', jobKey(ref), args));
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

/** A run of a schedule first takes a place among its live runs. A caller that stalls loses the place, and asks again. */
async function retry(parts: Parts, upkeep: Upkeep, ref: JobRef, control: Control): Promise<StoredJob> {
  const { connection, catalog, runReports } = parts;
  const intent = { job: ref, token: randomUUID() };
  let reservation: number | undefined;
  try {
    for (;;) {
      const before = await requireJob(connection, ref);
      // A call for another generation must not take a place in the job's schedule.
      const isMeant = (control.generation ?? before.generation) === before.generation;
      if (isMeant) reservation = await runReports.beforeRetry(before);
      await catalog.intend(intent);
      if (await apply(parts, ref, control, before)) break;
      await upkeep.follow(ref);
    }
  } catch (error) {
    // Only a refusal is known to have changed nothing.
    if (error instanceof SpotbatchError && error.code !== 'unavailable') {
      await catalog.dropIntent(intent);
      await runReports.afterRetry(ref, reservation);
    }
    throw error;
  }
  const reopened = await requireJob(connection, ref);
  await connection.durably(KEYS.catalog, () => catalog.file(reopened, 1000, intent));
  await runReports.afterRetry(ref, reservation);
  const job = (await upkeep.follow(ref)) ?? reopened;
  if (job.refusedIn !== job.generation) return job;
  // A retry that was refused has gone back to how it had ended before.
  const [reason, detail] = JSON.parse((await connection.client.hget(jobKey(ref), 'refusal')) ?? '[null]');
  throw refusalOf(reason, detail, 'retry') ?? noSuchJob(ref);
}

/** The new width is reserved with the team first, and what the job does not hold afterwards is given back. */
async function resize(parts: Parts, ref: JobRef, control: Control & { action: 'width' }): Promise<string[]> {
  const { connection, shares } = parts;
  const named = { ...control, request: control.request ?? randomUUID() };
  try {
    for (;;) {
      const job = await requireJob(connection, ref);
      const bar = hasEnded(job.state) ? undefined : await shares.resize(job, control.width);
      if (bar) throw refusalOf(bar.reason, bar.detail, 'submit');
      const offers = await apply(parts, ref, named, job);
      if (offers) return offers;
    }
  } finally {
    const job = await connection.durably(jobKey(ref), () => readJob(connection, ref));
    if (job) await (hasEnded(job.state) ? shares.free(job) : shares.settle(job));
  }
}

/** Applies an operator's action, and returns the job as it then is. */
export async function control(parts: Parts, upkeep: Upkeep, ref: JobRef, action: Control): Promise<StoredJob> {
  if (action.action === 'retry') return retry(parts, upkeep, ref, action);
  const offers = await (action.action === 'width' ? resize(parts, ref, action) : apply(parts, ref, action));
  const job = await upkeep.follow(ref);
  if (!job) throw noSuchJob(ref);
  await parts.slots.enqueue(job, offers ?? []);
  return job;
}
