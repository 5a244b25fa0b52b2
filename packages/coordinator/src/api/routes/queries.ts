import {
  failureGroup,
  jobQuery,
  jobStatus,
  jobsQuery,
  LIMITS,
  resultsQuery,
  unitDetail,
  unitResult,
  urlNumber,
} from '@spotbatch/protocol';
import { listJobStatuses } from '@spotbatch/workflows';
import { z } from 'zod';
import { JOB, jobOf, pageOf, route } from '../route.ts';

export const queryRoutes = [
  route({
    name: 'listJobs',
    summary: 'List jobs, newest first',
    method: 'GET',
    path: '/jobs',
    access: 'view',
    query: jobsQuery,
    answer: pageOf(jobStatus),
    handle: ({ query: { limit, cursor, ...filter }, scope }, { ledger }) =>
      listJobStatuses(ledger, { ...filter, team: scope }, limit, cursor),
  }),
  route({
    name: 'getJob',
    summary: "Read a job's status, or wait for its end",
    method: 'GET',
    path: '/jobs/:id',
    access: 'view',
    params: JOB,
    query: jobQuery,
    answer: jobStatus,
    handle: (call, { ends }) => ends.statusOnceEnded(jobOf(call), call.query.waitMs, call.isAbandoned),
  }),
  route({
    name: 'getResults',
    summary: "Stream a job's units in order of index",
    method: 'GET',
    path: '/jobs/:id/results',
    access: 'view',
    params: JOB,
    query: resultsQuery,
    answer: { line: unitResult },
    handle: (call, { ledger }) => ledger.queries.results(jobOf(call), call.query.from, call.query.state),
  }),
  route({
    name: 'getUnit',
    summary: 'Read one unit, with its latest attempts',
    method: 'GET',
    path: '/jobs/:id/units/:index',
    access: 'view',
    params: { ...JOB, index: ['unit index', urlNumber(0, LIMITS.units)] },
    answer: unitDetail,
    handle: (call, { ledger }) => ledger.queries.unit(jobOf(call), call.params.index),
  }),
  route({
    name: 'getFailures',
    summary: "Read a job's failed attempts, grouped by cause",
    method: 'GET',
    path: '/jobs/:id/failures',
    access: 'view',
    params: JOB,
    answer: z.object({ items: z.array(failureGroup) }),
    handle: async (call, { ledger }) => ({ items: await ledger.queries.failures(jobOf(call)) }),
  }),
];
