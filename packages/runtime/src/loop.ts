import { messageOf } from '@spotbatch/protocol/errors';
import type { Logger } from './log.ts';

export interface LoopOptions {
  name: string;
  everyMs: number;
  log: Logger;
  /** One pass. It returns `{ more: true }` to be called again at once. */
  pass(): Promise<unknown>;
}

export interface Loop {
  readonly name: string;
  /** Why the loop is not doing its work, or undefined if it is. */
  fault(): string | undefined;
  /** Starts the next pass now, or right after the pass that is under way. */
  wake(): void;
  /** No further pass starts. A pass that is under way is not awaited, as it may be waiting for Redis. */
  stop(): void;
}

const STUCK_MS = 15_000;

/** Runs `pass` now and then at a jittered interval, never two at once. A run of failures is logged once. */
export function startLoop({ name, everyMs, log, pass }: LoopOptions): Loop {
  let timer: NodeJS.Timeout | undefined;
  let passStartedAt: number | undefined;
  let failure: string | undefined;
  let woken = false;
  let stopped = false;

  async function run(): Promise<void> {
    clearTimeout(timer);
    if (stopped) return;
    woken = passStartedAt !== undefined;
    if (woken) return;
    passStartedAt = performance.now();
    let more = false;
    try {
      more = ((await pass()) as { more?: boolean } | undefined)?.more === true;
      failure = undefined;
    } catch (error) {
      if (!stopped && failure !== messageOf(error)) log.warn({ loop: name, reason: messageOf(error) }, 'a pass failed');
      failure = messageOf(error);
    }
    passStartedAt = undefined;
    if (!stopped) timer = setTimeout(run, more || woken ? 0 : everyMs * (0.9 + 0.2 * Math.random()));
  }

  void run();
  return {
    name,
    fault: () => (performance.now() - (passStartedAt ?? Number.POSITIVE_INFINITY) > STUCK_MS ? 'it is stuck' : failure),
    wake: () => void run(),
    stop() {
      stopped = true;
      clearTimeout(timer);
    },
  };
}
