import { messageOf, SpotbatchError } from '@spotbatch/protocol/errors';
import type { Loop } from './loop.ts';
import { succeedsWithin } from './time-limit.ts';

const CHECK_MS = 2000;

/** Each check throws if its part of the service cannot do its work. */
export type Checks = Record<string, () => unknown>;

export const loopChecks = (loops: Loop[]): Checks =>
  Object.fromEntries(
    loops.map((loop) => [
      loop.name,
      () => {
        if (loop.fault()) throw new Error(loop.fault());
      },
    ]),
  );

/** The answer of `/readyz`. It gives only the names of failing checks, because the route needs no token. */
export async function readiness(checks: Checks): Promise<{ ready: boolean; failing: string[] }> {
  const names = Object.keys(checks);
  const passed = await Promise.all(Object.values(checks).map((check) => succeedsWithin(CHECK_MS, check)));
  const failing = names.filter((_, at) => !passed[at]);
  return { ready: failing.length === 0, failing };
}

export function cannotListen(host: string, port: number, error: unknown): SpotbatchError {
  const message = `Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another --port or --host.`;
  return new SpotbatchError('bad_setting', message, { cause: error });
}
