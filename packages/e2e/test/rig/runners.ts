import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@spotbatch/testbed';
import { onTestFinished } from 'vitest';

const TASKS = join(import.meta.dirname, 'runner-tasks.ts');
let jobs = 0;

const linesOf = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : []);

/** What the tasks of runner-tasks.ts have recorded, as far as it has these fields. */
export const eventsOf = (rig, fields = {}) =>
  linesOf(join(rig.system.dir, 'events.jsonl'))
    .map((line) => JSON.parse(line))
    .filter((event) => Object.entries(fields).every(([name, value]) => event[name] === value));

/** A worker for runner-tasks.ts, which is killed when the test ends. */
export async function startWorker(rig, concurrency = 16, options = {}, whenDone = onTestFinished) {
  const worker = await rig.system.worker(TASKS, concurrency, options);
  whenDone(async () => void (await worker.kill()));
  return worker;
}

/** Submits a job of one of those tasks. */
export async function submit(rig, { params, ...spec }, client = rig.client) {
  const id = `job-${++jobs}`;
  const path = (suffix: string) => join(rig.system.dir, `${id}.${suffix}`);
  await client.submit({ id, backoff: 0, params: { job: id, ...params }, ...spec });
  const starts = () => (spec.task === 'program' ? linesOf(path('starts')) : eventsOf(rig, { event: 'start', job: id }));
  return {
    id,
    starts,
    started: (count = 1) => until(() => starts().length >= count && starts(), { what: `${count} starts of ${id}` }),
    arm: () => writeFileSync(path('armed'), ''),
    release: () => writeFileSync(path('released'), ''),
    status: () => client.get(id),
    ended: () => client.wait(id, { timeoutMs: 50_000 }),
    unit: (index = 0) => client.unit(id, index),
  };
}
