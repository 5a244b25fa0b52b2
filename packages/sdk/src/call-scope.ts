import { SpotbatchError } from '@spotbatch/protocol/errors';
import { type CallOptions, checkMilliseconds, LONGEST_TIMER_MS } from './settings.ts';

export interface CallScope {
  signal: AbortSignal | undefined;
  close(): void;
}

/** Joins a call's signal and its time limit into one signal. `awaited` completes "Timed out waiting for". */
export function openScope({ signal, timeoutMs }: CallOptions, awaited: string): CallScope {
  checkMilliseconds('timeoutMs', timeoutMs);
  if (timeoutMs === undefined || timeoutMs > LONGEST_TIMER_MS) return { signal, close() {} };
  const limit = new AbortController();
  const timer = setTimeout(() => {
    limit.abort(new SpotbatchError('timeout', `Timed out after ${timeoutMs} ms waiting for ${awaited}.`));
  }, timeoutMs);
  return {
    signal: signal ? AbortSignal.any([signal, limit.signal]) : limit.signal,
    close: () => clearTimeout(timer),
  };
}

export async function inScope<Value>(
  options: CallOptions,
  awaited: string,
  work: (signal: AbortSignal | undefined) => Promise<Value>,
): Promise<Value> {
  const scope = openScope(options, awaited);
  try {
    return await work(scope.signal);
  } finally {
    scope.close();
  }
}
