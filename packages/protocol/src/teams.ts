import { z } from 'zod';
import { duration, jobId, plainName, wholeNumber } from './fields.ts';
import { pageFields } from './job-requests.ts';
import { fieldsOf } from './validate.ts';

const time = z.iso.datetime();
const MOST_PATTERNS = 100;
const MOST = 1_000_000_000;

/** The team of SPOTBATCH_TOKEN. It always exists. */
export const DEFAULT_TEAM = 'default';

const patternError = 'must be a task name, the start of one followed by *, such as billing/*, or * for every task';
const taskPattern = z
  .string({ error: patternError })
  .regex(/^(\*|[A-Za-z0-9][A-Za-z0-9._/-]{0,127}\*?)$/, { error: patternError });

/** `PUT /v1/teams/NAME`. What is left out stays as it is, and null takes a cap away. */
export const teamSpec = fieldsOf({
  tasks: z
    .array(taskPattern, { error: 'must be a list of task names or patterns' })
    .max(MOST_PATTERNS, { error: `must hold at most ${MOST_PATTERNS} names or patterns` })
    .optional()
    .describe('The tasks that it may submit. A new team gets NAME/*.'),
  maxWidth: wholeNumber(1, MOST).nullable().optional().describe('The most that the widths of its jobs add up to.'),
  maxLiveJobs: wholeNumber(1, MOST)
    .nullable()
    .optional()
    .describe('The most jobs that it has and that have not ended.'),
});
export type TeamSpec = z.input<typeof teamSpec>;

const teamRules = z.object({
  name: z.string(),
  tasks: z.array(z.string()),
  maxWidth: z.int().nullable(),
  maxLiveJobs: z.int().nullable(),
});
export type TeamRules = z.infer<typeof teamRules>;

export const teamStatus = teamRules.extend({
  /** What counts against the caps now. */
  width: z.int(),
  liveJobs: z.int(),
});
export type TeamStatus = z.infer<typeof teamStatus>;

const role = z.enum(['viewer', 'submitter'], { error: 'must be viewer or submitter' });

/** `POST /v1/teams/NAME/tokens`. */
export const tokenSpec = fieldsOf({
  name: plainName.describe('Who or what holds it. The audit log shows this.'),
  role,
  expiresIn: duration(1000).optional().describe('It stops working after this long.'),
});
export type TokenSpec = z.input<typeof tokenSpec>;

export const tokenStatus = z.object({
  id: z.string(),
  team: z.string(),
  name: z.string(),
  role,
  createdAt: time,
  expiresAt: time.nullable(),
  revokedAt: time.nullable(),
});
export type TokenStatus = z.infer<typeof tokenStatus>;

export const newToken = tokenStatus.extend({ token: z.string().describe('Shown only here.') });
export type NewToken = z.infer<typeof newToken>;

/** `GET /v1/me`. */
export const identity = z.object({
  /** The token's id, or the name of the setting that holds it. */
  id: z.string(),
  name: z.string(),
  /** An operator is SPOTBATCH_TOKEN where no admin token is set: a submitter that may also drain workers. */
  role: z.enum(['viewer', 'submitter', 'operator', 'admin']),
  /** Null for the admin. */
  team: z.string().nullable(),
});
export type Identity = z.infer<typeof identity>;

export const auditEntry = z.object({
  time,
  /** Null for the admin's changes to the deployment itself, which no team sees. */
  team: z.string().nullable(),
  by: z.object({ id: z.string(), name: z.string() }),
  /** The operation's id in the OpenAPI document. */
  action: z.string(),
  /** The id or name of what the action applied to. */
  target: z.string().nullable(),
  details: z.record(z.string(), z.unknown()),
  /** `unknown` while the call is under way, and if the call was cut short. The action may then have taken effect. */
  outcome: z.enum(['done', 'unknown']),
});
export type AuditEntry = z.infer<typeof auditEntry>;

/** `GET /v1/audit`, newest first. */
export const auditQuery = fieldsOf({
  target: jobId.optional(),
  ...pageFields,
  cursor: z
    .string()
    .regex(/^\d{1,16}$/, { error: 'must be the `next` of an earlier page' })
    .optional(),
});
