import type { Server } from 'node:https';
import { LOSS_DECAY_MS } from '@spotbatch/checkpoint/interval';
import { type JobRef, Ledger } from '@spotbatch/ledger';
import { LIMITS } from '@spotbatch/protocol';
import { cannotListen, type Logger, loopChecks, startLoop } from '@spotbatch/runtime';
import { admitOrWrapUp, ScheduleRequests } from '@spotbatch/workflows';
import { JobAlerts } from './alerts/job-alerts.ts';
import { ScheduleAlerts } from './alerts/schedule-alerts.ts';
import { authenticator, callersFromSettings, type TokenSettings } from './api/auth.ts';
import { rateLimit } from './api/rate.ts';
import { createServer } from './api/server.ts';
import { certificateRenewal, readCertificate, type TlsSettings } from './api/tls.ts';
import { batchCalls } from './batch-calls.ts';
import { EndWatch } from './end-watch.ts';
import { Stores } from './stores.ts';
import { CleanupQueue } from './sweep/cleanup-queue.ts';
import { resolveIntents } from './sweep/intents.ts';
import { deleteExpired } from './sweep/retention.ts';
import { cleanStoreAndReschedule } from './sweep/store-cleanup.ts';
import { SWEEP_EVERY_MS, sweep } from './sweep/sweep.ts';
import { TeamEraser } from './teams/team-eraser.ts';
import { WebhookSender } from './webhooks/webhook-sender.ts';

export interface CoordinatorOptions extends TokenSettings, TlsSettings {
  redisUrl: string;
  host?: string | undefined;
  port?: number | undefined;
  checkpoints?: string | undefined;
  metricsToken?: string | undefined;
  /** Requests a second for each token. */
  rateLimit?: number | undefined;
  requestTimeoutMs?: number | undefined;
  /** How long a job's problem lasts before webhooks hear of it. */
  alertAfterMs?: number | undefined;
  log: Logger;
}

export interface Coordinator {
  url: string;
  stop(): Promise<void>;
}

const CLOSE_MS = 3000;
const ALERTS_EVERY_MS = 15_000;
const RENEWAL_EVERY_MS = 5000;

export async function startCoordinator(options: CoordinatorOptions): Promise<Coordinator> {
  const { host = '127.0.0.1', port = 7420, requestTimeoutMs = 60_000, alertAfterMs = 300_000, log } = options;
  const callers = callersFromSettings(options);
  const certificate = await readCertificate(options);
  const stores = new Stores(options.checkpoints);
  const ledger = await Ledger.open({ url: options.redisUrl, log });
  const ends = new EndWatch(ledger);
  const webhookSender = new WebhookSender(ledger, log);
  const jobAlerts = new JobAlerts(ledger, alertAfterMs);
  const scheduleAlerts = new ScheduleAlerts(ledger);
  const cleanups = {
    expired: new CleanupQueue((job) => deleteExpired(ledger, stores, log, job), log),
    store: new CleanupQueue((job) => cleanStoreAndReschedule(ledger, stores, job), log),
  };

  async function onJobChanged(job: JobRef): Promise<void> {
    // If this fails the sweep does the same, and reports its own failures.
    await admitOrWrapUp(ledger, job).catch(() => {});
    ends.changed(job);
    webhookSender.wake();
  }
  ledger.jobs.subscribe(batchCalls(onJobChanged));
  const loop = (name: string, everyMs: number, pass: () => Promise<unknown>) => startLoop({ name, everyMs, log, pass });
  const loops = [
    loop('sweep', SWEEP_EVERY_MS, () => sweep(ledger, log, cleanups)),
    loop('intents', 5000, () => resolveIntents(ledger)),
    loop('workers', 5000, () => ledger.workers.fleet.removeDead(LOSS_DECAY_MS)),
    loop(
      'job alerts',
      Math.min(ALERTS_EVERY_MS, alertAfterMs),
      async () => webhookSender.hasWebhooks && jobAlerts.pass(),
    ),
    loop(
      'schedule alerts',
      2 * Math.min(ALERTS_EVERY_MS, alertAfterMs),
      async () => webhookSender.hasWebhooks && scheduleAlerts.pass(),
    ),
  ];
  const checks = { redis: () => ledger.check(), ...loopChecks(loops.slice(0, 1)) };
  const server = createServer(
    { ledger, schedules: new ScheduleRequests(ledger), ends, stores, teamEraser: new TeamEraser(stores, log), log },
    {
      authenticate: authenticator(callers, ledger),
      count: rateLimit(options.rateLimit ?? LIMITS.requestsPerSecond),
      metricsAccess: { host, token: options.metricsToken },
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
    webhookSender.stop();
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
