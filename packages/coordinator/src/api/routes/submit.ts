import { createHash, randomUUID } from 'node:crypto';
import type { NewJob } from '@spotbatch/ledger';
import {
  encodeItem,
  formatBytes,
  jobStatus,
  LIMITS,
  plainName,
  planJob,
  SpotbatchError,
  type Submission,
  submission,
  uploadQuery,
} from '@spotbatch/protocol';
import { checkItemLine } from '@spotbatch/protocol/json';
import { checkJob, checkTask, describeJob, submitJob } from '@spotbatch/workflows';
import { z } from 'zod';
import { type Call, JOB, jobOf, nothing, route } from '../route.ts';

const UPLOAD = { ...JOB, upload: ['upload name', plainName] } as const;

function newJob({ body: spec, key, team }: Call<unknown, unknown, Submission>): NewJob {
  const id = spec.id ?? (key ? createHash('sha256').update(key).digest('hex').slice(0, 32) : randomUUID());
  const items = spec.upload ?? spec.items?.map((item, index) => encodeItem(item, index));
  return { team, id, ...planJob(spec), items };
}

function readItemLines(body: unknown, offset: number): string[] {
  if (typeof body !== 'string' || body === '') {
    throw new SpotbatchError('invalid_input', 'Send one JSON item a line, as application/x-ndjson.');
  }
  const lines = body.split('\n');
  if (lines.at(-1) === '') lines.pop();
  if (offset + lines.length > LIMITS.units) {
    throw new SpotbatchError('too_large', `A job has at most ${LIMITS.units} items. Split the work into several jobs.`);
  }
  return lines.map((line, at) => {
    // Escapes and spaces can make a line longer than its item, but parsing one of any length could take much memory.
    if (line.length > 8 * LIMITS.itemBytes) {
      const message = `items[${offset + at}] is over the limit of ${formatBytes(LIMITS.itemBytes)}. Send one item a line.`;
      throw new SpotbatchError('too_large', message);
    }
    return checkItemLine(line, offset + at);
  });
}

export const submitRoute = route({
  name: 'submitJob',
  summary: 'Submit a job. The same id and spec again returns the same job',
  method: 'POST',
  path: '/jobs',
  access: 'submit',
  body: submission,
  subject: 'job',
  answer: jobStatus,
  creates: true,
  audit: ['task', 'width'],
  async handle(call, { ledger }) {
    // Admission checks this for every job. Here it is free, and spares Redis the items.
    if (call.caller.rules) checkTask(call.caller.rules, call.body.task);
    const { job, created } = await submitJob(ledger, newJob(call));
    if (created) call.created();
    return describeJob(ledger, job, created);
  },
});

export const submitRoutes = [
  submitRoute,
  route({
    name: 'checkJob',
    summary: 'Check a job and fill in its defaults, storing nothing',
    method: 'POST',
    path: '/jobs/check',
    access: 'submit',
    body: submission,
    subject: 'job',
    answer: z.object({ plan: z.unknown().describe('The spec with its defaults, less its id, items and params.') }),
    audit: false,
    async handle(call, { ledger }) {
      const job = newJob(call);
      checkTask(await call.rules(), job.plan.task);
      await checkJob(ledger, job);
      return { plan: job.plan };
    },
  }),
  route({
    name: 'uploadItems',
    summary: 'Send a chunk of items for a job that is yet to be submitted',
    method: 'PUT',
    path: '/jobs/:id/uploads/:upload',
    access: 'submit',
    params: UPLOAD,
    query: uploadQuery,
    body: { line: z.unknown() },
    answer: z.object({ next: z.int().describe('The offset of the following chunk.') }),
    audit: false,
    async handle(call, { ledger }) {
      const { offset } = call.query;
      const items = readItemLines(call.body, offset);
      await ledger.jobs.uploads.append(jobOf(call), call.params.upload, offset, items);
      return { next: offset + items.length };
    },
  }),
  route({
    name: 'abandonUpload',
    summary: 'Delete an upload that no job runs on',
    method: 'DELETE',
    path: '/jobs/:id/uploads/:upload',
    access: 'submit',
    params: UPLOAD,
    answer: nothing,
    audit: false,
    async handle(call, { ledger }) {
      await ledger.jobs.uploads.abandon(jobOf(call), call.params.upload);
      return {};
    },
  }),
];
