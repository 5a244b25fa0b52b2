import type { Control } from '@spotbatch/ledger';
import { controlBody, jobStatus, retryBody, widthBody } from '@spotbatch/protocol';
import { controlJob, describeJob } from '@spotbatch/workflows';
import type { z } from 'zod';
import { JOB, jobOf, route } from '../route.ts';

const control = (action: Control['action'], name: string, summary: string, body: z.ZodType<object> = controlBody) =>
  route({
    name,
    summary,
    method: 'POST',
    path: `/jobs/:id/${action}`,
    access: 'submit',
    params: JOB,
    body,
    answer: jobStatus,
    audit: ['width', 'retryBudget'],
    async handle(call, { ledger }) {
      const asked = { action, ...call.body, request: call.key } as Control;
      return describeJob(ledger, await controlJob(ledger, jobOf(call), asked));
    },
  });

export const controlRoutes = [
  control('cancel', 'cancelJob', 'Cancel a job'),
  control('pause', 'pauseJob', 'Pause a job'),
  control('resume', 'resumeJob', 'Resume a paused job'),
  control('width', 'resizeJob', "Change a job's width", widthBody),
  control('retry', 'retryJob', 'Reopen a failed or cancelled job', retryBody),
];
