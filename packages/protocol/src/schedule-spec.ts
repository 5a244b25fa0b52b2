import { z } from 'zod';
import { duration, plainName, wholeNumber } from './fields.ts';
import { pageFields } from './job-requests.ts';
import { checkSize, FIELD_SYNONYMS, workFields } from './job-spec.ts';
import { LIMITS } from './limits.ts';
import { fieldsOf } from './validate.ts';

export const OVERLAP_RULES = ['skip', 'allow', 'replace', 'queue'] as const;
export type Overlap = (typeof OVERLAP_RULES)[number];

const TIME_RULE = 'must be a date, or a time with a zone, as in 2027-01-31 or 2027-01-31T02:00:00Z';

const dateOrTime = z
  .union([z.iso.date({ error: TIME_RULE }), z.iso.datetime({ offset: true, error: TIME_RULE })], { error: TIME_RULE })
  .refine((text) => !/^\d{4}-/.test(text) || (text >= '1971' && text < '2200'), {
    error: 'must be in the years 1971 to 2199',
  });

const text = (most: number, example: string) =>
  z.string({ error: `must be text, such as ${example}` }).max(most, { error: `must be at most ${most} characters` });

const yesOrNo = z.boolean({ error: 'must be true or false' });

const timingFields = {
  cron: text(500, '"0 2 * * *"').optional().describe('Five fields, or six with seconds first.'),
  every: duration(1000)
    .refine((ms) => ms % 1000 === 0, { error: 'must be a whole number of seconds' })
    .optional()
    .describe('A fixed interval in place of cron, counted from startAt, or else from 1970 in UTC.'),
  timezone: text(100, 'Europe/Berlin').optional().describe('The zone of cron and of dates. The default is UTC.'),
  startAt: dateOrTime.optional().describe('No trigger comes before this.'),
  endAt: dateOrTime.optional().describe('No trigger comes after this.'),
};

function checkTiming({ cron, every }: { cron?: unknown; every?: unknown }, context: z.RefinementCtx): void {
  if ((cron === undefined) !== (every === undefined)) return;
  const message = cron === undefined ? 'a schedule needs cron or every' : 'every is given too. Keep one';
  context.addIssue({ code: 'custom', path: ['cron'], message });
}

export const scheduleFields = {
  name: plainName.describe("The schedule's name, which is unique within its team."),
  ...timingFields,
  jitter: duration(0, 86_400_000).optional().describe('Runs start later by one fixed amount below this.'),
  overlap: z
    .enum(OVERLAP_RULES, { error: 'must be skip, allow, replace or queue' })
    .optional()
    .describe('What a trigger does while a run is still live. The default is skip.'),
  reason: text(1000, '"two runs would post twice"').optional().describe('Why this overlap rule was chosen.'),
  maxQueued: wholeNumber(1, LIMITS.scheduleRuns).optional().describe('With queue: how many triggers may wait.'),
  maxLive: wholeNumber(1, LIMITS.scheduleRuns).optional().describe('With allow: how many runs may be live at once.'),
  catchUpWindow: duration(1000).optional().describe('A trigger that is later than this is missed. The default is 1h.'),
  gaps: z
    .enum(['list', 'cover'], { error: 'must be list or cover' })
    .optional()
    .describe("With cover, the next run's period reaches back over every open gap."),
  pauseAfterFailures: wholeNumber(1, 1_000_000).optional().describe('It pauses after this many failed runs in a row.'),
  keepHistory: wholeNumber(1, 100_000).optional().describe('How many records of triggers are kept. Gaps outlive them.'),
  job: fieldsOf(workFields, { ...FIELD_SYNONYMS, name: 'labels' })
    .superRefine(checkSize)
    .describe('What each run is.'),
};

/** Other schedulers' names for a schedule's fields, so that an error can suggest the right name. */
const SYNONYMS = {
  schedule: 'cron',
  interval: 'every',
  tz: 'timezone',
  concurrencyPolicy: 'overlap',
  startingDeadlineSeconds: 'catchUpWindow',
  jobTemplate: 'job',
  task: 'job: { task }',
  start: 'startAt',
  startDate: 'startAt',
  end: 'endAt',
  endDate: 'endAt',
};

/** The body of `PUT /v1/schedules/NAME`. */
export const scheduleSpec = fieldsOf({ ...scheduleFields, name: scheduleFields.name.optional() }, SYNONYMS)
  .superRefine(checkTiming)
  .refine((spec) => spec.maxQueued === undefined || spec.overlap === 'queue', {
    path: ['maxQueued'],
    error: 'applies only where overlap is queue',
  })
  .refine((spec) => spec.maxLive === undefined || spec.overlap === 'allow', {
    path: ['maxLive'],
    error: 'applies only where overlap is allow',
  });
export type ScheduleSpec = z.input<typeof scheduleSpec> & { name: string };
export type CheckedSchedule = z.output<typeof scheduleSpec>;

/** `POST /v1/schedules/preview`. */
export const previewBody = fieldsOf({
  ...timingFields,
  after: dateOrTime.optional().describe('The default is now.'),
  count: wholeNumber(1, 1000).default(5),
}).superRefine(checkTiming);
export type PreviewRequest = z.input<typeof previewBody>;

/** `GET /v1/schedules`, by name. */
export const schedulesQuery = fieldsOf(pageFields);

/** `GET /v1/schedules/NAME/triggers`, newest first, and `gaps`, oldest first. */
export const timelineQuery = fieldsOf({
  limit: pageFields.limit,
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, { error: 'must be the `next` of an earlier page' })
    .optional(),
});

const range = { from: dateOrTime.optional(), to: dateOrTime.optional() };

/** `POST /v1/schedules/NAME/backfill`: every complete period that overlaps the range, or with `gaps` the open ones. */
export const backfillBody = fieldsOf({ ...range, gaps: yesOrNo.optional(), dryRun: yesOrNo.optional() }).refine(
  ({ from, gaps }) => gaps || from,
  { path: ['from'], error: 'a backfill needs from, or gaps' },
);
export type BackfillRequest = z.output<typeof backfillBody>;

/** `POST /v1/schedules/NAME/dismiss`. */
export const dismissBody = fieldsOf({ ...range, all: yesOrNo.optional() }).refine(
  ({ from, to, all }) => Boolean(all) !== Boolean(from || to),
  { path: ['all'], error: 'give either all, or a range with from or to' },
);
export type DismissRequest = z.output<typeof dismissBody>;
