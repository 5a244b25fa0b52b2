import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { endsWithTerminal } from './hang-up.ts';

const START_GRACE_MS = 2000;

export interface StopRequest {
  signal: AbortSignal;
  requested: Promise<unknown>;
  /** Has the effect of a first signal. */
  request(): void;
  /** Awaits `starting`. Gives undefined if that is still pending shortly after a request to stop. */
  unlessStuck<Started>(starting: Promise<Started>): Promise<Started | undefined>;
}

/**
 * Turns SIGTERM, SIGINT and a closed terminal into one request to stop. Further signals do not force an exit: npm and
 * init systems pass a signal on to a process that has already had it, and work that is being saved would be lost.
 */
export function listenForStop(tell: (message: string) => void): StopRequest {
  const request = new AbortController();
  const requested = once(request.signal, 'abort');
  for (const name of ['SIGTERM', 'SIGINT', ...(endsWithTerminal ? ['SIGHUP'] : [])]) {
    process.on(name, () => {
      if (!request.signal.aborted) return request.abort();
      tell(`Already stopping, within the drain timeout. To abandon what is unsaved: kill -9 ${process.pid}`);
    });
  }
  return {
    signal: request.signal,
    requested,
    request: () => request.abort(),
    unlessStuck: (starting) => Promise.race([starting, requested.then(() => sleep(START_GRACE_MS, undefined))]),
  };
}
