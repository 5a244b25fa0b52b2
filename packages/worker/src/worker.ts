import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOSS_DECAY_MS, meanBetweenLosses } from '@spotbatch/checkpoint/interval';
import { Ledger, WORKER_BEAT_MS, type WorkerReport } from '@spotbatch/ledger';
import { plainName, validate, wholeNumber } from '@spotbatch/protocol';
import { type Logger, loopChecks, serveProbes, startLoop } from '@spotbatch/runtime';
import { Dispatcher } from './dispatch/dispatcher.ts';
import { Drain } from './dispatch/drain.ts';
import { type NoticeSettings, noticeWatch } from './notices/watch.ts';
import { usableCores } from './runners/cores.ts';
import { RunnerPool } from './runners/pool.ts';
import { openScratch } from './scratch.ts';
import type { TaskSource } from './tasks/load.ts';
import { reloadOnChange } from './tasks/reload.ts';

/** Most attempts wait for much of their time, so a small machine has more seats than cores. */
const LEAST_DEFAULT_CONCURRENCY = 16;

export interface WorkerOptions extends NoticeSettings {
  redisUrl: string;
  tasks: TaskSource;
  /** The most attempts at once. */
  concurrency?: number | undefined;
  /** Loads the task file again when one of its source files changes. */
  reload?: boolean | undefined;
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
    concurrency: validate(
      wholeNumber(1, 100_000),
      options.concurrency ?? Math.max(LEAST_DEFAULT_CONCURRENCY, usableCores()),
      'concurrency',
    ),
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
  const noticeMs = notices.windowMs ?? drainTimeoutMs;
  const facts = { losses: meanBetweenLosses({ workerHours: 0, events: 0 }), noticeMs };
  const runners = new RunnerPool({ tasks, checkpoints, scratchDir: scratch.path, facts, log });
  const dispatcher = new Dispatcher({ workerId: id, concurrency, ledger, runners, log });
  const drain = new Drain(dispatcher, log);
  const taskNames = () => [...dispatcher.tasks.keys()];

  async function beat(): Promise<void> {
    runners.retireIdle();
    const state = drain.hasBegun ? 'draining' : 'working';
    const report: WorkerReport = { ...identity, tasks: taskNames(), running: dispatcher.seatsTaken, state };
    const names = Object.fromEntries([...dispatcher.tasks].map(([name, { exclusive }]) => [name, exclusive ?? '']));
    const { drain: isAskedToDrain, exposure } = await ledger.workers.fleet.beat(report, names, LOSS_DECAY_MS);
    runners.tellFacts({
      losses: meanBetweenLosses({ workerHours: exposure.hours, events: exposure.events }),
      noticeMs,
    });
    if (!isAskedToDrain || drain.hasBegun) return;
    wasAsked = true;
    leave('The worker was asked to drain');
  }

  async function loadTasks(): Promise<string[]> {
    const { tasks, files } = await runners.load();
    dispatcher.serve(tasks);
    heartbeat?.wake();
    return files;
  }

  let heartbeat: ReturnType<typeof startLoop> | undefined;
  let stopReloading: (() => void) | undefined;
  function leave(why: string, withinMs = drainTimeoutMs, isShutdown = false): void {
    stopReloading?.();
    drain.order(why, withinMs, isShutdown);
    heartbeat?.wake();
  }

  const checks = {
    redis: () => ledger.check(),
    working() {
      if (drain.hasBegun || dispatcher.tasks.size === 0) throw new Error('takes no work');
    },
  };
  let probes: Awaited<ReturnType<typeof serveProbes>> | undefined;
  const stopped = drain.finished.then(async (leftMs) => {
    notices.stop();
    heartbeat?.stop();
    const signOff = ledger.workers.fleet.leave(id, dispatcher.hasLostWork && !wasAsked, LOSS_DECAY_MS, cause);
    await Promise.race([Promise.allSettled([signOff, scratch.close()]), sleep(leftMs)]);
    probes?.close();
    ledger.close();
    if (fault) throw fault;
    log.info('stopped');
  });

  try {
    if (options.port !== undefined) {
      const metrics = (await import('./dispatch/metrics.ts')).workerMetrics(dispatcher, runners, identity, checks);
      probes = await serveProbes(options.host ?? '127.0.0.1', options.port, checks, {
        metrics,
        token: options.metricsToken,
      });
    }
    const files = await loadTasks();
    if (options.reload) stopReloading = reloadOnChange(files, loadTasks, log);
    await beat();
  } catch (error) {
    fault = ledger.explain(error);
    drain.order('The worker could not start', 1000);
    await stopped;
  }
  heartbeat = startLoop({ name: 'heartbeat', everyMs: WORKER_BEAT_MS, log, pass: beat });
  Object.assign(checks, loopChecks([heartbeat]));
  notices.start((inMs) => {
    cause = 'notice';
    leave('The machine is being reclaimed', inMs);
  });

  log.info({ tasks: taskNames(), concurrency, fleet, port: probes?.port }, 'ready');
  return {
    id,
    tasks: taskNames(),
    stopped,
    stop() {
      if (!drain.hasBegun) cause = 'signal';
      leave('The worker was told to stop', drainTimeoutMs, true);
      return stopped;
    },
  };
}
