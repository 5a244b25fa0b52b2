import type { Route } from '../route.ts';
import { submitJobs } from './batch.ts';
import { checkpointRoutes } from './checkpoints.ts';
import { controlRoutes } from './control.ts';
import { queryRoutes } from './queries.ts';
import { scheduleRoutes } from './schedules.ts';
import { submitRoutes } from './submit.ts';
import { teamRoutes } from './teams.ts';
import { viewRoutes } from './views.ts';
import { webhookRoutes } from './webhooks.ts';
import { workerRoutes } from './workers.ts';

/** The whole API. Validation, authorisation, the audit log and the OpenAPI document all follow from this table. */
export const ROUTES: readonly Route[] = [
  ...submitRoutes,
  submitJobs,
  ...queryRoutes,
  ...viewRoutes,
  ...controlRoutes,
  ...checkpointRoutes,
  ...scheduleRoutes,
  ...workerRoutes,
  ...teamRoutes,
  ...webhookRoutes,
];
