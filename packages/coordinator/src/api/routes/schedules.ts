import { previewTriggers } from '@spotbatch/calendar';
import type { JobTemplate } from '@spotbatch/ledger';
import {
  backfillBody,
  backfillPlan,
  type CheckedSchedule,
  dismissBody,
  encodeItem,
  fieldsOf,
  formatBytes,
  gap,
  jobStatus,
  LIMITS,
  plainName,
  planJob,
  previewBody,
  SpotbatchError,
  scheduleSpec,
  scheduleStatus,
  schedulesQuery,
  timelineQuery,
  triggerRecord,
} from '@spotbatch/protocol';
import { checkTask, type ScheduleCall } from '@spotbatch/workflows';
import { z } from 'zod';
import { type Call, nothing, pageOf, route } from '../route.ts';

const params = { name: ['schedule name', plainName] } as const;
const reading = { method: 'GET', access: 'view', params } as const;
const acting = { method: 'POST', access: 'submit', params, body: fieldsOf({}) } as const;

const scheduleOf = ({ team, params, key }: Call<{ name: string }>): ScheduleCall => ({
  team,
  name: params.name,
  request: key,
});

function templateOf({ job }: CheckedSchedule): JobTemplate {
  const items = job.items?.map((item, index) => encodeItem(item, index));
  if (Buffer.byteLength(items?.join('') ?? '') <= LIMITS.scheduleItemsBytes) return { ...planJob(job), items };
  const remedy = 'Give completions instead, and let each unit find its share by its index';
  const limit = formatBytes(LIMITS.scheduleItemsBytes);
  throw new SpotbatchError('too_large', `A schedule's items are over the limit of ${limit}. ${remedy}.`);
}

const pausing = (action: 'pause' | 'resume', summary: string) =>
  route({
    ...acting,
    name: `${action}Schedule`,
    summary,
    path: `/schedules/:name/${action}`,
    answer: scheduleStatus,
    handle: (call, { schedules }) => schedules.setPaused(scheduleOf(call), action === 'pause'),
  });

export const scheduleRoutes = [
  route({
    ...acting,
    name: 'applySchedule',
    summary: 'Create or change a schedule. The same spec again changes nothing',
    method: 'PUT',
    path: '/schedules/:name',
    body: scheduleSpec,
    subject: 'schedule',
    answer: scheduleStatus,
    creates: true,
    audit: ['cron', 'every', 'timezone', 'overlap'],
    async handle(call, { schedules }) {
      const { body: spec, params } = call;
      if ((spec.name ?? params.name) !== params.name) {
        const message = `Invalid schedule: name is "${spec.name}", but the path says "${params.name}".`;
        throw new SpotbatchError('invalid_input', message);
      }
      checkTask(await call.rules(), spec.job.task);
      const { status, created } = await schedules.apply(scheduleOf(call), spec, templateOf(spec));
      if (created) call.created();
      return status;
    },
  }),
  route({
    name: 'listSchedules',
    summary: 'List schedules by name',
    method: 'GET',
    path: '/schedules',
    access: 'view',
    query: schedulesQuery,
    answer: pageOf(scheduleStatus),
    handle: ({ scope, query }, { schedules }) => schedules.list(scope, query.limit, query.cursor),
  }),
  route({
    name: 'previewSchedule',
    summary: 'List the triggers that a timing gives, storing nothing',
    method: 'POST',
    path: '/schedules/preview',
    access: 'view',
    body: previewBody,
    subject: 'preview',
    answer: z.object({ items: z.array(z.iso.datetime()) }),
    audit: false,
    handle: async ({ body }) => ({ items: previewTriggers(body) }),
  }),
  route({
    ...reading,
    name: 'getSchedule',
    summary: 'Show a schedule, with its live runs and their duration against its interval',
    path: '/schedules/:name',
    answer: scheduleStatus,
    handle: (call, { schedules }) => schedules.status(scheduleOf(call)),
  }),
  route({
    name: 'deleteSchedule',
    summary: 'Delete a schedule with its history and gaps. Its live runs go on',
    method: 'DELETE',
    path: '/schedules/:name',
    access: 'submit',
    params,
    answer: nothing,
    handle: (call, { schedules }) => schedules.delete(scheduleOf(call)).then(() => ({})),
  }),
  pausing('pause', 'Pause a schedule. Its periods become gaps'),
  pausing('resume', 'Resume a schedule from its next trigger'),
  route({
    ...acting,
    name: 'runSchedule',
    summary: 'Run the latest complete period now',
    path: '/schedules/:name/run',
    answer: jobStatus,
    handle: (call, { schedules }) => schedules.run(scheduleOf(call)),
  }),
  route({
    ...reading,
    name: 'listTriggers',
    summary: "List what became of a schedule's triggers, newest first",
    path: '/schedules/:name/triggers',
    query: timelineQuery,
    answer: pageOf(triggerRecord),
    handle: (call, { schedules }) => schedules.triggers(scheduleOf(call), call.query.limit, call.query.cursor),
  }),
  route({
    ...reading,
    name: 'listGaps',
    summary: "List a schedule's open gaps, oldest first",
    path: '/schedules/:name/gaps',
    query: timelineQuery,
    answer: pageOf(gap),
    handle: (call, { schedules }) => schedules.gaps(scheduleOf(call), call.query.limit, call.query.cursor),
  }),
  route({
    ...acting,
    name: 'backfillSchedule',
    summary: 'Run the periods of a range, or only its gaps',
    path: '/schedules/:name/backfill',
    body: backfillBody,
    answer: backfillPlan,
    audit: ['from', 'to', 'gaps', 'dryRun'],
    handle: (call, { schedules }) => schedules.backfill(scheduleOf(call), call.body),
  }),
  route({
    ...acting,
    name: 'cancelBackfill',
    summary: 'Start no more runs of the backfill',
    path: '/schedules/:name/backfill/cancel',
    answer: scheduleStatus,
    handle: (call, { schedules }) => schedules.cancelBackfill(scheduleOf(call)),
  }),
  route({
    ...acting,
    name: 'dismissGaps',
    summary: 'Close gaps without running them',
    path: '/schedules/:name/dismiss',
    body: dismissBody,
    answer: scheduleStatus,
    audit: ['from', 'to', 'all'],
    handle: (call, { schedules }) => schedules.dismiss(scheduleOf(call), call.body),
  }),
];
