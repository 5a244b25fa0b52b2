import { workerStatus } from '@spotbatch/protocol';
import { allowsTask } from '@spotbatch/workflows';
import { z } from 'zod';
import { pageOf, route } from '../route.ts';

export const workerRoutes = [
  route({
    name: 'listWorkers',
    summary: "List the live workers that have any of the team's tasks",
    method: 'GET',
    path: '/workers',
    access: 'view',
    answer: pageOf(workerStatus),
    async handle(call, { ledger }) {
      const [page, rules] = await Promise.all([ledger.workers.fleet.list(), call.scope ? call.rules() : undefined]);
      if (!rules || rules.tasks.includes('*')) return page;
      const seen = page.items.map((one) => ({ ...one, tasks: one.tasks.filter((task) => allowsTask(rules, task)) }));
      return { ...page, items: seen.filter(({ tasks }) => tasks.length > 0) };
    },
  }),
  route({
    name: 'drainWorker',
    summary: 'Tell a worker to hand its units back and exit',
    method: 'POST',
    path: '/workers/:id/drain',
    access: 'operate',
    params: { id: ['worker id', z.string()] },
    answer: workerStatus,
    handle: ({ params }, { ledger }) => ledger.workers.fleet.drain(params.id),
  }),
];
