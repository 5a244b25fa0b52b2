import { z } from 'zod';
import { plainName } from './fields.ts';
import { fieldsOf } from './validate.ts';

/** The types of event that need a person's attention. */
export const TROUBLE_EVENTS = [
  'job.failed',
  'job.no_worker',
  'job.checkpoints_failing',
  'schedule.gap',
  'schedule.overdue',
  'schedule.slow',
] as const;
export const EVENT_TYPES = ['job.finished', 'job.cancelled', ...TROUBLE_EVENTS] as const;
export type EventType = (typeof EVENT_TYPES)[number];

const eventType = z.enum(EVENT_TYPES, { error: `must be one of ${EVENT_TYPES.join(', ')}` });

/** The body of a delivery. */
export const webhookEvent = z.object({
  type: z.enum([...EVENT_TYPES, 'test']),
  timestamp: z.iso.datetime(),
  team: z.string().nullable(),
  text: z.string().describe('One line for people, in the field that chat services show.'),
  data: z.record(z.string(), z.unknown()),
});
export type WebhookEvent = z.infer<typeof webhookEvent>;

/** `PUT /v1/webhooks/NAME`. */
export const webhookSpec = fieldsOf({
  // The coordinator checks the URL's form itself, because an error from this schema would quote the URL, which may hold
  // a secret.
  url: z.string({ error: 'must be text' }).describe('An http or https address. USER:PASSWORD@ is sent as basic auth.'),
  events: z
    .array(eventType, { error: 'must be a list of event types' })
    .min(1, { error: 'must hold at least one event type' })
    .optional()
    .describe('The default is every type but job.finished and job.cancelled, and with a team, every type.'),
  team: plainName.optional().describe("Only this team's events."),
  rotateSecret: z.boolean({ error: 'must be true or false' }).optional().describe('Replace the signing secret.'),
});
export type WebhookSpec = z.input<typeof webhookSpec>;

export const webhookStatus = z.object({
  name: z.string(),
  /** The rest of the address is never shown, as it often is a secret. */
  origin: z.string(),
  events: z.array(eventType),
  team: z.string().nullable(),
  pending: z.int(),
  delivered: z.int(),
  /** Events that were given up. */
  dropped: z.int(),
  /** Why the latest try failed, until one succeeds. */
  error: z.string().nullable(),
});
export type WebhookStatus = z.infer<typeof webhookStatus>;

export const webhookWithSecret = webhookStatus.extend({
  secret: z.string().describe('Deliveries are signed with it.'),
});
export type WebhookWithSecret = z.infer<typeof webhookWithSecret>;

export const webhookTrial = z.object({ delivered: z.boolean(), error: z.string().nullable() });
export type WebhookTrial = z.infer<typeof webhookTrial>;
