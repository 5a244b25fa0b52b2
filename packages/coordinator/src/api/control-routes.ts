import type { Control, Ledger } from '@spotbatch/ledger';
import { controlBody, retryBody, validate, widthBody } from '@spotbatch/protocol';
import type { FastifyInstance } from 'fastify';
import { idempotencyKey, jobIn, pathPart } from './request.ts';

export function controlRoutes(api: FastifyInstance, ledger: Ledger): void {
  const route = (name: string, read: (body: unknown) => Control) =>
    api.post(`/jobs/:id/${name}`, (request) =>
      ledger.jobs.control(jobIn(request), { ...read(request.body ?? {}), request: idempotencyKey(request) }),
    );

  for (const action of ['cancel', 'pause', 'resume'] as const) {
    route(action, (body) => ({ action, ...validate(controlBody, body, 'request') }));
  }
  route('width', (body) => ({ action: 'width', ...validate(widthBody, body, 'request') }));
  route('retry', (body) => ({ action: 'retry', ...validate(retryBody, body, 'request') }));

  api.get('/workers', () => ledger.fleet.list());
  api.post('/workers/:id/drain', (request) => ledger.fleet.drain(pathPart(request, 'id')));
}
