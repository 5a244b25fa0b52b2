import type { Server } from 'node:https';
import { LOSS_DECAY_MS } from '@spotbatch/checkpoint/interval';
import { type JobRef, Ledger } from '@spotbatch/ledger';
import { LIMITS } from '@spotbatch/protocol';
import { cannotListen, type Logger, loopChecks, startLoop } from '@spotbatch/runtime';
import { authenticator, settledCallers, type TokenSettings } from './api/auth.ts';
import { rateLimit } from './api/rate.ts';
import { createServer } from './api/server.ts';
import { certificateRenewal, readCertificate, type TlsSettings } from './api/tls.ts';
import { EndWatch } from './end-watch.ts';
import { gather } from './gather.ts';
import { Chores } from './loops/chores.ts';
import { deleteExpired } from './loops/retention.ts';
import { ScheduleTroubles } from './loops/schedule-troubles.ts';
import { SWEEP_EVERY_MS, sweep } from './loops/sweep.ts';
import { tidyCheckpoints } from './loops/tidy.ts';
import { Troubles } from './loops/troubles.ts';
import { Stores } from './stores.ts';
import { TeamEraser } from './team-eraser.ts';
import { Courier } from './webhooks/courier.ts';

export interface CoordinatorOptions extends TokenSettings, TlsSettings {
  redisUrl: string;
  host?: string | undefined;
  port?: number | undefined;
  checkpoints?: string | undefined;
  metricsToken?: string | undefined;
  /** Requests a second for each token. */
  rateLimit?: number | undefined;
  requestTimeoutMs?: number | undefined;
  /** How long a job's trouble lasts before webhooks hear of it. */
  alertAfterMs?: number | undefined;
  log: Logger;
}

export interface Coordinator {
  url: string;
  stop(): Promise<void>;
}

const CLOSE_MS = 3000;
const TROUBLES_EVERY_MS = 15_000;
const RENEWAL_EVERY_MS = 5000;

export async function startCoordinator(options: CoordinatorOptions): Promise<Coordinator> {
  const { host = '127.0.0.1', port = 7420, requestTimeoutMs = 60_000, alertAfterMs = 300_000, log } = options;
  const callers = settledCallers(options);
  const certificate = await readCertificate(options);
  const stores = new Stores(options.checkpoints);
  const ledger = await Ledger.open({ url: options.redisUrl, log });
  const ends = new EndWatch(ledger);
  const courier = new Courier(ledger, log);
  const troubles = new Troubles(ledger, alertAfterMs);
  const scheduleTroubles = new ScheduleTroubles(ledger);
  const chores = {
    expired: new Chores((job) => deleteExpired(ledger, stores, log, job), log),
    untidy: new Chores((job) => tidyCheckpoints(ledger, stores, job), log),
  };

  async function answerCall(job: JobRef): Promise<void> {
    // If this fails the sweep does the same, and reports its own failures.
    await ledger.upkeep.follow(job).catch(() => {});
    ends.changed(job);
    courier.wake();
  }
  ledger.upkeep.onCall(gather(answerCall));
  const loop = (name: string, everyMs: number, pass: () => Promise<unknown>) => startLoop({ name, everyMs, log, pass });
  const loops = [
    loop('sweep', SWEEP_EVERY_MS, () => sweep(ledger, log, chores)),
    loop('intents', 5000, () => ledger.upkeep.resolveIntents()),
    loop('workers', 5000, () => ledger.fleet.bury(LOSS_DECAY_MS)),
    loop('troubles', Math.min(TROUBLES_EVERY_MS, alertAfterMs), async () => courier.hasWebhooks && troubles.pass()),
    loop(
      'schedules',
      2 * Math.min(TROUBLES_EVERY_MS, alertAfterMs),
      async () => courier.hasWebhooks && scheduleTroubles.pass(),
    ),
  ];
  const checks = { redis: () => ledger.check(), ...loopChecks(loops.slice(0, 1)) };
  const server = createServer(
    { ledger, ends, stores, teamEraser: new TeamEraser(stores, log), log },
    {
      authenticate: authenticator(callers, ledger),
      count: rateLimit(options.rateLimit ?? LIMITS.requestsPerSecond),
      exposition: { host, token: options.metricsToken },
      requestTimeoutMs,
      certificate,
      checks,
    },
  );
  if (certificate) {
    loops.push(
      loop('certificate', RENEWAL_EVERY_MS, certificateRenewal(server.server as Server, options, certificate)),
    );
  }

  async function stop(): Promise<void> {
    for (const running of loops) running.stop();
    courier.stop();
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
