import type { JobRef } from '@spotbatch/ledger';
import { jobId, SpotbatchError, validate } from '@spotbatch/protocol';
import type { FastifyRequest } from 'fastify';
import type { Caller } from './auth.ts';

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
  }
}

export const pathPart = (request: FastifyRequest, name: string): string =>
  (request.params as Record<string, string>)[name] ?? '';

/** The job that the path names, among those of the caller's team. */
export const jobIn = (request: FastifyRequest): JobRef => ({
  team: request.caller.team,
  id: validate(jobId, pathPart(request, 'id'), 'job id'),
});

export function idempotencyKey(request: FastifyRequest): string | undefined {
  const key = request.headers['idempotency-key'];
  if (key === undefined || (typeof key === 'string' && key.length <= 200)) return key || undefined;
  throw new SpotbatchError('invalid_input', 'The Idempotency-Key header must be at most 200 characters.');
}
