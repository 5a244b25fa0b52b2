import { randomBytes } from 'node:crypto';
import type { EventType, WebhookStatus, WebhookWithSecret } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Connection } from '../redis/connection.ts';

export const EVENTS_KEY = 'sb:{events}';

export interface WebhookSetting {
  url: string;
  events: EventType[];
  team?: string | undefined;
}

/** One try to bring an event to a webhook. `url` and `secret` must reach no log. */
export interface Delivery {
  webhook: string;
  url: string;
  secret: string;
  id: string;
  body: string;
  /** From 1. */
  attempt: number;
}

const stateKey = (name: string): string => `${EVENTS_KEY}:state:${name}`;

/** Webhooks and their deliveries. Each webhook has a queue of its own, so that a dead receiver holds up no other. */
export class Webhooks {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** `rotation` asks for a new secret, and is the same on every try of that request. */
  async put(name: string, setting: WebhookSetting, rotation = ''): Promise<WebhookWithSecret & { created: boolean }> {
    const text = JSON.stringify(setting);
    const args = [name, text, `whsec_${randomBytes(32).toString('base64')}`, rotation, LIMITS.webhooks];
    const [reply, secret] = await this.#connection.durably(EVENTS_KEY, () =>
      this.#connection.run<string[]>('webhook-put', EVENTS_KEY, args),
    );
    if (!secret) throw new SpotbatchError('too_large', `There can be at most ${LIMITS.webhooks} webhooks.`);
    return { ...(await this.#describe(name, text)), secret, created: reply === 'created' };
  }

  /** With `secret`, it leaves alone a later webhook of that name. */
  async delete(name: string, secret = ''): Promise<void> {
    await this.#connection.durably(EVENTS_KEY, () =>
      this.#connection.run('webhook-delete', EVENTS_KEY, [name, secret]),
    );
  }

  async list(): Promise<WebhookStatus[]> {
    const stored = Object.entries(await this.#connection.client.hgetall(EVENTS_KEY));
    const all = await Promise.all(stored.map(([name, text]) => this.#describe(name, text)));
    return all.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The webhooks that get only this team's events. */
  async ofTeam(team: string): Promise<{ name: string; secret: string }[]> {
    const { client } = this.#connection;
    const own = Object.entries(await client.hgetall(EVENTS_KEY)).filter(([, text]) => JSON.parse(text).team === team);
    return Promise.all(
      own.map(async ([name]) => ({ name, secret: (await client.hget(stateKey(name), 'secret')) ?? '' })),
    );
  }

  async address(name: string): Promise<Pick<Delivery, 'url' | 'secret'>> {
    const { client } = this.#connection;
    const [text, secret] = await Promise.all([client.hget(EVENTS_KEY, name), client.hget(stateKey(name), 'secret')]);
    if (!text || !secret) throw new SpotbatchError('not_found', `There is no webhook "${name}".`);
    return { url: JSON.parse(text).url, secret };
  }

  /** Up to `each` for a webhook, counting those in `busy`. What is not settled is due again in `againInMs`. */
  async takeDue(each: number, busy: Map<string, number>, againInMs: number) {
    type Reply = [number, [string, string, string, string, string, number][]];
    const args = [each, JSON.stringify(Object.fromEntries(busy)), againInMs];
    const [webhooks, taken] = await this.#connection.run<Reply>('delivery-take', EVENTS_KEY, args);
    const deliveries = taken.map(
      ([webhook, text, secret, id, body, attempt]): Delivery => ({
        webhook,
        url: JSON.parse(text).url,
        secret,
        id,
        body,
        attempt,
      }),
    );
    return { webhooks, deliveries };
  }

  /** A fault with no `retryInMs` gives the event up. */
  async settle({ webhook, id }: Delivery, fault = '', retryInMs?: number): Promise<void> {
    await this.#connection.run('delivery-settle', EVENTS_KEY, [webhook, id, fault, retryInMs ?? '']);
  }

  async #describe(name: string, text: string): Promise<WebhookStatus> {
    const { client } = this.#connection;
    const { url, events, team }: WebhookSetting = JSON.parse(text);
    const [pending, [delivered, dropped, error]] = await Promise.all([
      client.zcard(`${EVENTS_KEY}:due:${name}`),
      client.hmget(stateKey(name), 'delivered', 'dropped', 'error'),
    ]);
    const counts = { pending, delivered: Number(delivered), dropped: Number(dropped) };
    return { name, origin: new URL(url).origin, events, team: team ?? null, ...counts, error: error || null };
  }
}
