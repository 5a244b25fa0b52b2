import { type CheckpointRef, streamObject, unitPrefix } from '@spotbatch/checkpoint';
import { bestInterval, lossAt, smoothCurve } from '@spotbatch/checkpoint/interval';
import type { Ledger, StoredJob } from '@spotbatch/ledger';
import {
  type Checkpoint,
  checkpoint,
  checkpointObjectName,
  checkpointsQuery,
  costCurve,
  LIMITS,
  rollbackBody,
  SpotbatchError,
  urlNumber,
} from '@spotbatch/protocol';
import { z } from 'zod';
import { addressOf } from '../../stores.ts';
import { cleanStore } from '../../sweep/store-cleanup.ts';
import { BYTES, type Call, JOB, jobOf, pageOf, route } from '../route.ts';

const UNIT = { ...JOB, index: ['unit index', urlNumber(0, LIMITS.units)] } as const;
const ofUnit = z.object({ items: z.array(checkpoint) });

async function keptOf(ledger: Ledger, job: StoredJob, units: number[]): Promise<Checkpoint[]> {
  const byUnit = await ledger.jobs.checkpoints.read<CheckpointRef>(job, units);
  return [...byUnit].flatMap(([unit, { kept, succeeded }]) =>
    kept.map((ref) => ({ unit, ...ref, ...(succeeded && !ref.final && { beforeEnd: true }) })),
  );
}

async function jobWithUnit(call: Call<{ id: string; index: number }>, ledger: Ledger): Promise<StoredJob> {
  const job = await ledger.jobs.require(jobOf(call));
  const last = job.plan.completions - 1;
  if (call.params.index <= last) return job;
  throw new SpotbatchError('not_found', `Job "${job.id}" has no unit ${call.params.index}. Its last is ${last}.`);
}

export const checkpointRoutes = [
  route({
    name: 'listCheckpoints',
    summary: "List a job's checkpoints by unit, and newest first within one",
    method: 'GET',
    path: '/jobs/:id/checkpoints',
    access: 'view',
    params: JOB,
    query: checkpointsQuery,
    answer: pageOf(checkpoint),
    async handle(call, { ledger }) {
      const job = await ledger.jobs.require(jobOf(call));
      const { units, next } = await ledger.jobs.checkpoints.units(
        job,
        Number(call.query.cursor ?? 0),
        call.query.limit,
      );
      return { items: await keptOf(ledger, job, units), next: next === null ? null : String(next) };
    },
  }),
  route({
    name: 'getCostCurve',
    summary: 'Read what each checkpoint interval would cost a job',
    method: 'GET',
    path: '/jobs/:id/checkpoints/curve',
    access: 'view',
    params: JOB,
    answer: costCurve,
    async handle(call, { ledger }) {
      const pace = await ledger.jobs.checkpoints.pace(jobOf(call));
      if (!pace?.stallMs) return { chosen: null, best: null, curve: [] };
      const { stallMs, meanBetweenLossesMs, publishMs, intervalMs } = pace;
      const costs = { stallMs, meanBetweenLossesMs, publishMs: publishMs ?? 0 };
      // With an interval of 0, saves still come no closer together than one stall.
      const chosen = lossAt(Math.max(intervalMs, stallMs), costs);
      return { chosen, best: lossAt(bestInterval(costs), costs), curve: smoothCurve(costs, chosen.intervalMs) };
    },
  }),
  route({
    name: 'listUnitCheckpoints',
    summary: "List a unit's checkpoints, newest first",
    method: 'GET',
    path: '/jobs/:id/units/:index/checkpoints',
    access: 'view',
    params: UNIT,
    answer: ofUnit,
    handle: async (call, { ledger }) => ({
      items: await keptOf(ledger, await jobWithUnit(call, ledger), [call.params.index]),
    }),
  }),
  route({
    name: 'getCheckpointObject',
    summary: "Download one object of a unit's checkpoints: a state, an index of files, or a file",
    method: 'GET',
    path: '/jobs/:id/units/:index/checkpoints/objects/:name',
    access: 'view',
    params: { ...UNIT, name: ['object name', checkpointObjectName] },
    answer: BYTES,
    async handle(call, { ledger, stores }) {
      const job = await jobWithUnit(call, ledger);
      const store = stores.of(job);
      if (!store) throw new SpotbatchError('not_found', `Job "${job.id}" has no checkpoints.`);
      return streamObject(store, unitPrefix({ ...addressOf(job), unit: call.params.index }) + call.params.name);
    },
  }),
  route({
    name: 'rollBackUnit',
    summary: 'Drop the checkpoints that a unit has after a given one. It must not be running',
    method: 'POST',
    path: '/jobs/:id/units/:index/checkpoints/rollback',
    access: 'submit',
    params: UNIT,
    body: rollbackBody,
    answer: ofUnit,
    audit: ['sequence'],
    async handle(call, { ledger, stores }) {
      const job = await jobWithUnit(call, ledger);
      // A checkpoint that Redis has forgotten would otherwise be adopted afterwards, and undo the rollback.
      await cleanStore(ledger, stores, job, call.params.index);
      await ledger.jobs.checkpoints.rollBack(job, call.params.index, call.body.sequence, call.key);
      return { items: await keptOf(ledger, job, [call.params.index]) };
    },
  }),
];
