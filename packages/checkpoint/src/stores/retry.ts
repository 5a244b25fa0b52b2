import pRetry from 'p-retry';
import { isOutage } from '../errors.ts';

interface RetryOptions {
  forMs: number;
  signal: AbortSignal;
  onOutage(error: Error): void;
}

/** Runs `work` again and again while the store is away. Any other error is thrown at once. */
export function retryDuringOutage<Result>(work: () => Promise<Result>, { forMs, signal, onOutage }: RetryOptions) {
  return pRetry(work, {
    retries: Number.POSITIVE_INFINITY,
    maxRetryTime: forMs,
    minTimeout: 200,
    maxTimeout: 5000,
    randomize: true,
    signal,
    shouldRetry: ({ error }) => {
      if (isOutage(error)) onOutage(error);
      return isOutage(error);
    },
  });
}
