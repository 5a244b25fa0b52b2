import { createHash, randomUUID } from 'node:crypto';
import type { Ledger, NewJob } from '@spotbatch/ledger';
import {
  encodeItem,
  LIMITS,
  messageOf,
  plainName,
  planJob,
  SpotbatchError,
  submission,
  uploadQuery,
  validate,
} from '@spotbatch/protocol';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { idempotencyKey, jobIn, pathPart } from './request.ts';

function readSubmission(request: FastifyRequest): NewJob {
  const spec = validate(submission, request.body, 'job');
  const key = idempotencyKey(request);
  const id = spec.id ?? (key ? createHash('sha256').update(key).digest('hex').slice(0, 32) : randomUUID());
  const items = spec.upload ?? spec.items?.map((item, index) => encodeItem(item, index));
  return { team: request.caller.team, id, ...planJob(spec), items };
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
    let item: unknown;
    try {
      item = JSON.parse(line);
    } catch (error) {
      throw new SpotbatchError('invalid_input', `items[${offset + at}] is not JSON: ${messageOf(error)}.`);
    }
    return encodeItem(item, offset + at);
  });
}

export function submitRoutes(api: FastifyInstance, ledger: Ledger): void {
  const uploadIn = (request: FastifyRequest) => validate(plainName, pathPart(request, 'upload'), 'upload name');

  api.post('/jobs', async (request, reply) => {
    const { status, created } = await ledger.jobs.submit(readSubmission(request));
    return reply.code(created ? 201 : 200).send(status);
  });

  api.post('/jobs/check', async (request) => {
    const job = readSubmission(request);
    await ledger.jobs.check(job);
    return { plan: job.plan };
  });

  api.put('/jobs/:id/uploads/:upload', async (request) => {
    const { offset } = validate(uploadQuery, request.query, 'query');
    const items = readItemLines(request.body, offset);
    await ledger.uploads.append(jobIn(request), uploadIn(request), offset, items);
    return { next: offset + items.length };
  });

  api.delete('/jobs/:id/uploads/:upload', async (request) => {
    await ledger.uploads.abandon(jobIn(request), uploadIn(request));
    return {};
  });
}
