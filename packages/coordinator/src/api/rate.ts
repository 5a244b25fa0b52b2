import { SpotbatchError } from '@spotbatch/protocol';
import type { Caller } from './access.ts';

export type CountRequest = (caller: Caller) => void;

/** Counts each token's requests on this coordinator, a second at a time, and throws past `perSecond`. */
export function rateLimit(perSecond: number): CountRequest {
  const counts = new Map<string, number>();
  let since = 0;
  return ({ id }) => {
    if (performance.now() - since >= 1000) {
      since = performance.now();
      counts.clear();
    }
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    if (count <= perSecond) return;
    throw new SpotbatchError('rate_limited', `This token is over its limit of ${perSecond} requests a second.`);
  };
}
