import { workerStatus } from '@spotbatch/protocol';
import { z } from 'zod';
import { pageOf, route } from '../route.ts';

export const workerRoutes = [
  route({
    name: 'listWorkers',
    summary: 'List the live workers',
    method: 'GET',
    path: '/workers',
    access: 'view',
    answer: pageOf(workerStatus),
    handle: (_, { ledger }) => ledger.fleet.list(),
  }),
  route({
    name: 'drainWorker',
    summary: 'Tell a worker to hand its units back and exit',
    method: 'POST',
    path: '/workers/:id/drain',
    access: 'operate',
    params: { id: ['worker id', z.string()] },
    answer: workerStatus,
    handle: ({ params }, { ledger }) => ledger.fleet.drain(params.id),
  }),
];
