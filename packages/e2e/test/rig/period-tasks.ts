// Tasks for schedules' runs. Each attempt notes its start and its end in RECORDS/SCHEDULE.jsonl, where appends are atomic.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineTask } from 'spotbatch/worker';

/** This task ignores being told to stop, as work in the middle of a transaction must. */
async function run({ jobId, index, period, idempotencyKey, params }) {
  const file = join(process.env.RECORDS, params.log);
  const record = (event: string) =>
    appendFileSync(`${file}.jsonl`, `${JSON.stringify({ event, jobId, index, period, idempotencyKey })}\n`);
  record('start');
  await sleep(params.workMs ?? 0);
  while (existsSync(`${file}.hold`)) await sleep(15);
  record('end');
  if (existsSync(`${file}.fail`)) throw new Error('It was told to fail');
}

export default {
  periodic: defineTask({ run, stopTimeout: '1m' }),
  books: defineTask({ run, stopTimeout: '1m', exclusive: 'the-books' }),
};
