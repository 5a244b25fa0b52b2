import { setMaxListeners } from 'node:events';
import type { Delivery, Ledger } from '@spotbatch/ledger';
import { type Logger, type Loop, startLoop } from '@spotbatch/runtime';
import { SEND_TIMEOUT_MS, send } from './send.ts';

const LOOK_EVERY_MS = 1000;
const AT_ONCE_PER_WEBHOOK = 8;
const LONGEST_BACKOFF_MS = 900_000;
/** With the backoff, about three days. */
const MOST_TRIES = 400;

/** From half of a delay that doubles from a second up to all of it, or undefined once the event is to be given up. */
function retryDelay(attempt: number): number | undefined {
  if (attempt >= MOST_TRIES) return undefined;
  return Math.round((Math.min(LONGEST_BACKOFF_MS, 500 * 2 ** attempt) * (1 + Math.random())) / 2);
}

/** Sends the events that are due to their webhooks. Any number of coordinators share the work. */
export class WebhookSender {
  /** Whether any webhook existed at the latest pass. */
  hasWebhooks = false;
  readonly #ledger: Ledger;
  readonly #log: Logger;
  readonly #loop: Loop;
  readonly #busy = new Map<string, number>();
  readonly #stopping = new AbortController();

  constructor(ledger: Ledger, log: Logger) {
    this.#ledger = ledger;
    this.#log = log;
    setMaxListeners(0, this.#stopping.signal);
    this.#loop = startLoop({ name: 'webhooks', everyMs: LOOK_EVERY_MS, log, pass: () => this.#pass() });
  }

  /** Looks for due deliveries now, as an event may have been raised. */
  wake(): void {
    if (this.hasWebhooks) this.#loop.wake();
  }

  /** Deliveries under way are cut off, and become due again. */
  stop(): void {
    this.#loop.stop();
    this.#stopping.abort();
  }

  async #pass(): Promise<void> {
    const due = await this.#ledger.events.webhooks.takeDue(AT_ONCE_PER_WEBHOOK, this.#busy, 1.5 * SEND_TIMEOUT_MS);
    this.hasWebhooks = due.webhooks > 0;
    for (const delivery of due.deliveries) {
      this.#count(delivery, 1);
      void this.#deliver(delivery)
        // A delivery whose outcome could not be stored becomes due again.
        .catch(() => {})
        .then(() => {
          this.#count(delivery, -1);
          this.wake();
        });
    }
  }

  async #deliver(delivery: Delivery): Promise<void> {
    const { webhook, id, attempt } = delivery;
    const reason = await send(delivery, this.#stopping.signal);
    if (!reason) return this.#ledger.events.webhooks.settle(delivery);
    if (this.#stopping.signal.aborted) return;
    const retryInMs = retryDelay(attempt);
    const fields = { webhook, event: id, attempt, reason };
    if (retryInMs === undefined) this.#log.error(fields, 'gave up an event that its webhook does not take');
    else if (attempt === 1) this.#log.warn(fields, 'a webhook did not take an event, which will be sent again');
    await this.#ledger.events.webhooks.settle(delivery, reason, retryInMs);
  }

  #count({ webhook }: Delivery, change: number): void {
    const count = (this.#busy.get(webhook) ?? 0) + change;
    if (count > 0) this.#busy.set(webhook, count);
    else this.#busy.delete(webhook);
  }
}
