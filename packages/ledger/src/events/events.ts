import { createHash } from 'node:crypto';
import type { EventType, WebhookEvent } from '@spotbatch/protocol';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Connection } from '../redis/connection.ts';
import { EVENTS_KEY, Webhooks } from './webhooks.ts';

const QUIET_MS = 86_400_000;

export interface NewEvent {
  type: EventType;
  team: string;
  /** Tells this occurrence from others of its type and team: a schedule's name and trigger, say. */
  key: string;
  /** One line for people. */
  text: string;
  data: Record<string, unknown>;
  /** For how long the same type, team and key again are ignored. Default: a day. */
  quietMs?: number;
  /** The task or schedule to count it under, for metrics. */
  subject?: string;
}

export interface EventTally {
  type: EventType;
  team: string;
  subject: string;
  count: number;
  latestAt: number;
}

const seriesOf = ({ type, team, subject }: Pick<EventTally, 'type' | 'team' | 'subject'>): string =>
  `${type} ${team} ${subject}`;

/** Chat services read `<...>` in `text` as a link or a mention. */
export const eventBody = (event: Omit<WebhookEvent, 'timestamp'>): string =>
  JSON.stringify({
    type: event.type,
    timestamp: new Date().toISOString(),
    team: event.team,
    text: event.text.replaceAll('<', '‹').replaceAll('>', '›'),
    data: event.data,
  } satisfies WebhookEvent);

/** Things that happened, which webhooks are told of. */
export class Events {
  readonly webhooks: Webhooks;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.webhooks = new Webhooks(connection);
  }

  /**
   * Once this resolves, the event reaches every webhook that asks for it at least once. It is safe to repeat, so raise
   * an event before the write after which nothing would raise it again.
   */
  async raise(event: NewEvent): Promise<void> {
    const { type, team, key, subject, quietMs = QUIET_MS } = event;
    const id = `evt_${createHash('sha256').update(`${type} ${team} ${key}`).digest('hex').slice(0, 24)}`;
    const series = subject ? seriesOf({ type, team, subject }) : '';
    const args = [id, type, team, eventBody(event), series, quietMs, LIMITS.pendingEvents];
    await this.#connection.durably(EVENTS_KEY, () => this.#connection.run('event-raise', EVENTS_KEY, args));
  }

  async forgetTallies(tallies: EventTally[]): Promise<void> {
    await this.#connection.durably(EVENTS_KEY, () =>
      this.#connection.run('event-forget', EVENTS_KEY, tallies.map(seriesOf)),
    );
  }

  /** The counts of the subjects that have had an event most recently. */
  async tallies(): Promise<EventTally[]> {
    const { client } = this.#connection;
    const [latest, counts] = await Promise.all([
      client.zrange(`${EVENTS_KEY}:latest`, 0, -1, 'WITHSCORES'),
      client.hgetall(`${EVENTS_KEY}:tally`),
    ]);
    return latest.flatMap((series, at) => {
      if (at % 2 === 1) return [];
      const [type, team, subject] = series.split(' ') as [EventType, string, string];
      return { type, team, subject, count: Number(counts[series] ?? 0), latestAt: Number(latest[at + 1]) };
    });
  }
}
