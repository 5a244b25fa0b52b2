import { randomUUID } from 'node:crypto';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { type JobRef, jobKey, KEYS } from '../keys.ts';
import type { Parts } from '../parts.ts';
import { noSuchJob, requireJob, type StoredJob } from './stored-job.ts';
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

type Reply = ['ok', string[]] | ['missing'] | ['wrong_generation', number] | ['wrong_state', string];

function valueIn(control: Control): string | number | undefined {
  if (control.action === 'cancel') return control.note;
  if (control.action === 'retry') return control.retryBudget;
  return control.action === 'width' ? control.width : undefined;
}

async function apply({ connection }: Parts, ref: JobRef, control: Control): Promise<string[]> {
  const { action, generation } = control;
  const args = [action, `${action} ${control.request ?? randomUUID()}`, generation ?? '', valueIn(control) ?? ''];
  const reply = await connection.durably(jobKey(ref), () => connection.run<Reply>('control', jobKey(ref), args));
  switch (reply[0]) {
    case 'ok':
      return reply[1];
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

async function retry(parts: Parts, upkeep: Upkeep, ref: JobRef, control: Control): Promise<StoredJob> {
  const { connection, catalog, admission } = parts;
  const intent = { job: ref, token: randomUUID() };
  await catalog.intend(intent);
  await apply(parts, ref, control).catch(async (error) => {
    // Only a refusal is known to have changed nothing.
    if (error instanceof SpotbatchError && error.code !== 'unavailable') await catalog.dropIntent(intent);
    throw error;
  });
  const reopened = await requireJob(connection, ref);
  await connection.durably(KEYS.catalog, () => catalog.file(reopened, 1000, intent));
  const admitted = reopened.state === 'pending' ? await admission.admit(reopened) : undefined;
  const job = (await upkeep.follow(ref)) ?? reopened;
  // A retry that was refused its name has gone back to how it had ended before.
  if (job.refusedIn === job.generation) {
    const held =
      admitted?.detail ?? (await parts.names.findHolder(job)) ?? 'Its exclusive name was held by another job';
    throw new SpotbatchError('exclusive_held', `${held}. Retry once that job has ended.`);
  }
  return job;
}

/** Applies an operator's action, and returns the job as it then is. */
export async function control(parts: Parts, upkeep: Upkeep, ref: JobRef, action: Control): Promise<StoredJob> {
  if (action.action === 'retry') return retry(parts, upkeep, ref, action);
  const offers = await apply(parts, ref, action);
  const job = await upkeep.follow(ref);
  if (!job) throw noSuchJob(ref);
  await parts.slots.enqueue(job, offers);
  return job;
}
