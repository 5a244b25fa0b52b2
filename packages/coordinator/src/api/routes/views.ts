import { attemptSaves, jobSample, LIMITS, mapQuery, unitMap, urlNumber } from '@spotbatch/protocol';
import { z } from 'zod';
import { JOB, jobOf, route } from '../route.ts';

export const viewRoutes = [
  route({
    name: 'getUnitMap',
    summary: "Count a job's units by state, in cells of neighbours",
    method: 'GET',
    path: '/jobs/:id/map',
    access: 'view',
    params: JOB,
    query: mapQuery,
    answer: unitMap,
    handle: (call, { ledger }) => ledger.queries.unitMap(jobOf(call), call.query.from, call.query.to),
  }),
  route({
    name: 'getSamples',
    summary: "Read a job's width and progress over time",
    method: 'GET',
    path: '/jobs/:id/samples',
    access: 'view',
    params: JOB,
    answer: z.object({ items: z.array(jobSample) }),
    handle: async (call, { ledger }) => ({ items: await ledger.queries.samples(jobOf(call)) }),
  }),
  route({
    name: 'getSaves',
    summary: "Read when a unit's attempts committed checkpoints",
    method: 'GET',
    path: '/jobs/:id/units/:index/saves',
    access: 'view',
    params: { ...JOB, index: ['unit index', urlNumber(0, LIMITS.units)] },
    answer: z.object({ items: z.array(attemptSaves) }),
    handle: async (call, { ledger }) => ({ items: await ledger.queries.saves(jobOf(call), call.params.index) }),
  }),
];
