import { LOSS_DECAY_MS } from '@spotbatch/checkpoint/interval';
import { Ledger } from '@spotbatch/ledger';
import { cannotListen, type Logger, loopChecks, startLoop } from '@spotbatch/runtime';
import { authenticator, settledCallers } from './api/auth.ts';
import { createServer } from './api/server.ts';
import { EndWatch } from './end-watch.ts';
import { Chores } from './loops/chores.ts';
import { deleteExpired } from './loops/retention.ts';
import { SWEEP_EVERY_MS, sweep } from './loops/sweep.ts';
import { tidyCheckpoints } from './loops/tidy.ts';
import { Stores } from './stores.ts';

export interface CoordinatorOptions {
  redisUrl: string;
  token?: string | undefined;
  adminToken?: string | undefined;
  host?: string | undefined;
  port?: number | undefined;
  checkpoints?: string | undefined;
  log: Logger;
}

export interface Coordinator {
  url: string;
  stop(): Promise<void>;
}

const CLOSE_MS = 3000;

export async function startCoordinator(options: CoordinatorOptions): Promise<Coordinator> {
  const { host = '127.0.0.1', port = 7420, log } = options;
  const callers = settledCallers(options);
  const stores = new Stores(options.checkpoints);
  const ledger = await Ledger.open({ url: options.redisUrl, log });
  const ends = new EndWatch(ledger);
  const chores = {
    expired: new Chores((job) => deleteExpired(ledger, stores, log, job), log),
    untidy: new Chores((job) => tidyCheckpoints(ledger, stores, job), log),
  };

  ledger.upkeep.onCall(async (job) => {
    // If this fails the sweep does the same, and reports its own failures.
    await ledger.upkeep.follow(job).catch(() => {});
    ends.changed(job);
  });
  const loop = (name: string, everyMs: number, pass: () => Promise<unknown>) => startLoop({ name, everyMs, log, pass });
  const loops = [
    loop('sweep', SWEEP_EVERY_MS, () => sweep(ledger, log, chores)),
    loop('intents', 5000, () => ledger.upkeep.resolveIntents()),
    loop('workers', 5000, () => ledger.fleet.bury(LOSS_DECAY_MS)),
  ];
  const checks = { redis: () => ledger.check(), ...loopChecks(loops.slice(0, 1)) };
  const authenticate = authenticator(callers, ledger);
  const server = createServer({ ledger, ends, stores, authenticate, checks, log });

  async function stop(): Promise<void> {
    for (const running of loops) running.stop();
    ends.close();
    // Connections that were busy when closing began would otherwise be kept alive.
    const idle = setInterval(() => server.server.closeIdleConnections(), 20);
    const cut = setTimeout(() => server.server.closeAllConnections(), CLOSE_MS);
    await server.close();
    clearInterval(idle);
    clearTimeout(cut);
    ledger.close();
  }

  const url = await server.listen({ host, port }).catch(async (error) => {
    await stop();
    throw cannotListen(host, port, error);
  });
  log.info({ url }, 'listening');
  return { url, stop };
}
