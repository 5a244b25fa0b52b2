// What the functions and the program of a chaos run have in common.
import { createHash } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export const PLANNED_FAILURE = 'A planned failure';
export const LEASE_MS = 3000;

export const hash = (...parts) => createHash('sha256').update(parts.join(' ')).digest();

/** Runs an attempt, which keeps its own record for the checks to compare with what the API says. */
export async function runRecorded(run, unit, processes) {
  const { jobId: job, index, fence, period } = unit;
  const record = (event, fields) => {
    const entry = { event, job, index, fence, at: (globalThis.trueTime ?? Date.now)(), ...fields };
    appendFileSync(process.env.CHAOS_RECORDS, `${JSON.stringify(entry)}\n`);
  };
  record('start', { period, ...processes });
  try {
    await run(unit, record);
    record('end', { returned: true });
    return { fence, item: unit.item };
  } catch (error) {
    record('end', { failed: error.message === PLANNED_FAILURE });
    throw error;
  }
}

/** It ignores its signal, so a long attempt that is stopped has to be ended with its process. */
export async function work({ jobId, index, attempt, params }) {
  const [failureRoll, length] = hash(jobId, index, attempt);
  await sleep((params.mostMs * length) / 255);
  if (failureRoll < 256 * params.failing) throw new Error(PLANNED_FAILURE);
}
