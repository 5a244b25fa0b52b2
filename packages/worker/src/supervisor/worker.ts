import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Ledger, WORKER_BEAT_MS, type WorkerReport } from '@spotbatch/ledger';
import { messageOf, plainName, validate, wholeNumber } from '@spotbatch/protocol';
import { type Logger, loopChecks, serveProbes, settingsOf, startLoop } from '@spotbatch/runtime';
import { now } from '../clock.ts';
import type { TaskSource } from '../tasks/load.ts';
import { Crew } from './crew.ts';

export interface WorkerOptions {
  redisUrl: string;
  tasks: TaskSource;
  /** The most attempts at once. */
  concurrency?: number | undefined;
  fleet?: string | undefined;
  drainTimeoutMs?: number | undefined;
  checkpoints?: string | undefined;
  /** With a port, the worker serves its probes. */
  host?: string | undefined;
  port?: number | undefined;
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

const EXPOSURE_DECAY_MS = 86_400_000;

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { redisUrl, drainTimeoutMs = 25_000 } = options;
  const concurrency = validate(wholeNumber(1, 100_000), options.concurrency ?? 16, 'concurrency');
  const fleet = validate(plainName, options.fleet ?? 'default', 'fleet name');
  const host = hostname();
  const id = `${host.replace(/[^\w.-]/g, '-').slice(0, 40)}-${process.pid}-${randomBytes(3).toString('hex')}`;
  const log = options.log.child({ worker: id });
  const startedAt = new Date().toISOString();
  const ledger = await Ledger.open({ url: redisUrl, log, patient: true });

  let state: WorkerReport['state'] = 'working';
  let fault: unknown;
  let requestDrain: (order: { why: string; deadline: number }) => void = () => {};
  const drainRequested = new Promise<{ why: string; deadline: number }>((resolve) => {
    requestDrain = resolve;
  });
  const drain = (why: string) => requestDrain({ why, deadline: now() + drainTimeoutMs });

  const tasks = { ...options.tasks, file: resolve(options.tasks.file) };
  const crew = new Crew(
    { workerId: id, redisUrl, tasks, seats: concurrency, log: settingsOf(log) },
    ledger,
    log,
    (error) => {
      if (state === 'draining') return;
      fault = error;
      drain(`The worker cannot go on: ${messageOf(error)}`);
    },
  );

  async function beat(): Promise<void> {
    const { names, occupied } = crew;
    const report = {
      id,
      host,
      pid: process.pid,
      fleet,
      tasks: Object.keys(names),
      concurrency,
      running: occupied,
      state,
      startedAt,
    };
    const answer = await ledger.fleet.beat(report, names, EXPOSURE_DECAY_MS);
    if (answer.drain) drain('The worker was asked to drain');
  }

  const checks = {
    redis: () => ledger.check(),
    working() {
      if (state !== 'working' || Object.keys(crew.names).length === 0) throw new Error('takes no work');
    },
  };
  let probes: Awaited<ReturnType<typeof serveProbes>> | undefined;
  try {
    if (options.port !== undefined) probes = await serveProbes(options.host ?? '127.0.0.1', options.port, checks);
    await crew.start();
    await beat();
  } catch (error) {
    await crew.drain('The worker could not start', now() + 1000);
    probes?.close();
    ledger.close();
    throw ledger.explain(error);
  }
  const heartbeat = startLoop({ name: 'heartbeat', everyMs: WORKER_BEAT_MS, log, pass: beat });
  Object.assign(checks, loopChecks([heartbeat]));

  const stopped = drainRequested.then(async ({ why, deadline }) => {
    state = 'draining';
    heartbeat.wake();
    log.info({ reason: why, withinMs: Math.round(deadline - now()) }, 'draining');
    // The last moments are for signing off and for the process to exit.
    const reserve = Math.min(500, (deadline - now()) / 10);
    await crew.drain(why, deadline - reserve);
    heartbeat.stop();
    await Promise.race([ledger.fleet.leave(id, false, EXPOSURE_DECAY_MS).catch(() => {}), sleep(reserve / 2)]);
    probes?.close();
    ledger.close();
    log.info('stopped');
    if (fault) throw fault;
  });

  log.info({ tasks: Object.keys(crew.names), concurrency, fleet, port: probes?.port }, 'ready');
  return {
    id,
    tasks: Object.keys(crew.names),
    stopped,
    stop() {
      drain('The worker was told to stop');
      return stopped;
    },
  };
}
