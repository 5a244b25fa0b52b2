import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOSS_DECAY_MS, meanBetweenLosses } from '@spotbatch/checkpoint/interval';
import { Ledger, WORKER_BEAT_MS, type WorkerReport } from '@spotbatch/ledger';
import { messageOf, plainName, validate, wholeNumber } from '@spotbatch/protocol';
import { type Logger, loopChecks, serveProbes, settingsOf, startLoop } from '@spotbatch/runtime';
import { type NoticeSettings, noticeWatch } from '../notices/watch.ts';
import type { TaskSource } from '../tasks/load.ts';
import { Crew } from './crew.ts';
import { Departure } from './departure.ts';
import { openScratch } from './scratch.ts';

export interface WorkerOptions extends NoticeSettings {
  redisUrl: string;
  tasks: TaskSource;
  /** The most attempts at once. */
  concurrency?: number | undefined;
  fleet?: string | undefined;
  drainTimeoutMs?: number | undefined;
  /** The address of the checkpoint store. Without one, a task that saves or restores fails. */
  checkpoints?: string | undefined;
  /** With a port, the worker serves its probes and metrics. */
  host?: string | undefined;
  port?: number | undefined;
  metricsToken?: string | undefined;
  log: Logger;
}

export interface RunningWorker {
  id: string;
  tasks: string[];
  /** Drains: claims nothing more, and settles or hands back every attempt within the drain timeout. */
  stop(): Promise<void>;
  /** Resolves after a drain, whoever asked for it. Rejects if the worker could not go on. */
  stopped: Promise<void>;
}

function identify(options: WorkerOptions) {
  const host = hostname();
  return {
    id: `${host.replace(/[^\w.-]/g, '-').slice(0, 40)}-${process.pid}-${randomBytes(3).toString('hex')}`,
    host,
    pid: process.pid,
    fleet: validate(plainName, options.fleet ?? 'default', 'fleet name'),
    concurrency: validate(wholeNumber(1, 100_000), options.concurrency ?? 16, 'concurrency'),
    startedAt: new Date().toISOString(),
  };
}

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { redisUrl, checkpoints, drainTimeoutMs = 25_000 } = options;
  const identity = identify(options);
  const { id, fleet, concurrency } = identity;
  const log = options.log.child({ worker: id });
  const notices = noticeWatch(options, log);
  const ledger = await Ledger.open({ url: redisUrl, log, patient: true });
  const scratch = await openScratch();

  let fault: unknown;
  /** A drain that an operator asked for says nothing about how often the fleet is reclaimed. */
  let wasAsked = false;
  let cause: 'notice' | 'signal' | undefined;
  const tasks = 'file' in options.tasks ? { ...options.tasks, file: resolve(options.tasks.file) } : options.tasks;
  const losses = meanBetweenLosses({ workerHours: 0, events: 0 });
  const saving = { scratchDir: scratch.path, losses, noticeMs: notices.windowMs ?? drainTimeoutMs };
  const settings = { workerId: id, redisUrl, tasks, seats: concurrency, checkpoints, saving, log: settingsOf(log) };
  const crew = new Crew(settings, ledger, log, (error) => {
    if (departure.hasBegun) return;
    fault = error;
    leave(`The worker cannot go on: ${messageOf(error)}`);
  });
  const departure = new Departure(crew, log);

  async function beat(): Promise<void> {
    const state = departure.hasBegun ? 'draining' : 'working';
    const report: WorkerReport = { ...identity, tasks: Object.keys(crew.names), running: crew.occupied, state };
    const { drain, exposure } = await ledger.fleet.beat(report, crew.names, LOSS_DECAY_MS);
    crew.tellLosses(meanBetweenLosses({ workerHours: exposure.hours, events: exposure.events }));
    if (!drain || departure.hasBegun) return;
    wasAsked = true;
    leave('The worker was asked to drain');
  }

  let heartbeat: ReturnType<typeof startLoop> | undefined;
  function leave(why: string, withinMs = drainTimeoutMs): void {
    departure.order(why, withinMs);
    heartbeat?.wake();
  }

  const checks = {
    redis: () => ledger.check(),
    working() {
      if (departure.hasBegun || Object.keys(crew.names).length === 0) throw new Error('takes no work');
    },
  };
  let probes: Awaited<ReturnType<typeof serveProbes>> | undefined;
  const stopped = departure.drained.then(async ({ hasLostWork, leftMs }) => {
    notices.stop();
    heartbeat?.stop();
    const signOff = ledger.fleet.leave(id, hasLostWork && !wasAsked, LOSS_DECAY_MS, cause);
    await Promise.race([Promise.allSettled([signOff, scratch.close()]), sleep(leftMs)]);
    probes?.close();
    ledger.close();
    if (fault) throw fault;
    log.info('stopped');
  });

  try {
    if (options.port !== undefined) {
      const metrics = (await import('./metrics.ts')).workerMetrics(crew, identity, checks);
      probes = await serveProbes(options.host ?? '127.0.0.1', options.port, checks, {
        metrics,
        token: options.metricsToken,
      });
    }
    await crew.start();
    await beat();
  } catch (error) {
    fault = ledger.explain(error);
    departure.order('The worker could not start', 1000);
    await stopped;
  }
  heartbeat = startLoop({ name: 'heartbeat', everyMs: WORKER_BEAT_MS, log, pass: beat });
  Object.assign(checks, loopChecks([heartbeat]));
  notices.start((inMs) => {
    cause = 'notice';
    leave('The machine is being reclaimed', inMs);
  });

  log.info({ tasks: Object.keys(crew.names), concurrency, fleet, port: probes?.port }, 'ready');
  return {
    id,
    tasks: Object.keys(crew.names),
    stopped,
    stop() {
      if (!departure.hasBegun) cause = 'signal';
      leave('The worker was told to stop');
      return stopped;
    },
  };
}
