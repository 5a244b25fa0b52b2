import { Readable } from 'node:stream';
import type { Ledger } from '@spotbatch/ledger';
import { jobQuery, jobsQuery, LIMITS, resultsQuery, urlNumber, validate } from '@spotbatch/protocol';
import type { FastifyInstance } from 'fastify';
import type { EndWatch } from '../end-watch.ts';
import { jobIn, pathPart } from './request.ts';

const unitIndex = urlNumber(0, LIMITS.units);

export function queryRoutes(api: FastifyInstance, ledger: Ledger, ends: EndWatch): void {
  api.get('/jobs', (request) => {
    const { limit, cursor, ...filter } = validate(jobsQuery, request.query, 'query');
    return ledger.queries.list({ ...filter, team: request.caller.team }, limit, cursor);
  });

  api.get('/jobs/:id', (request, reply) => {
    const { waitMs } = validate(jobQuery, request.query, 'query');
    return ends.statusOnceEnded(jobIn(request), waitMs, () => reply.raw.destroyed);
  });

  api.get('/jobs/:id/results', async (request, reply) => {
    const { from, state } = validate(resultsQuery, request.query, 'query');
    const lines = await ledger.queries.results(jobIn(request), from, state);
    return reply.type('application/x-ndjson; charset=utf-8').send(Readable.from(lines, { objectMode: false }));
  });

  api.get('/jobs/:id/units/:index', (request) =>
    ledger.queries.unit(jobIn(request), validate(unitIndex, pathPart(request, 'index'), 'unit index')),
  );

  api.get('/jobs/:id/failures', async (request) => ({ items: await ledger.queries.failures(jobIn(request)) }));
}
