import { Ledger } from '@spotbatch/ledger';
import { type Logger, loopChecks, serveProbes, startLoop, succeedsWithin } from '@spotbatch/runtime';
import { Metrics } from '@spotbatch/runtime/metrics';
import { gatherSchedules } from './metrics.ts';
import { visitDue } from './pass.ts';

export interface SchedulerOptions {
  redisUrl: string;
  host?: string | undefined;
  /** For health checks and metrics. Without it nothing is served. */
  port?: number | undefined;
  metricsToken?: string | undefined;
  log: Logger;
}

export interface Scheduler {
  port: number | undefined;
  stop(): Promise<void>;
}

/** With no alarm at all, a trigger is this late at most. */
const LOOK_EVERY_MS = 1000;
const INDEX_CHECK_EVERY_MS = 5000;
/** Redis ends a blocked wait up to 100 ms late, so an alarm rings this early and a timer covers the rest. */
const EARLY_MS = 250;
const SET_AHEAD_MS = 5000;
const STOP_MS = 2000;

export async function startScheduler(options: SchedulerOptions): Promise<Scheduler> {
  const { host = '127.0.0.1', log } = options;
  const ledger = await Ledger.open({ url: options.redisUrl, log });
  const { index, alarms } = ledger.schedules;
  let timer: NodeJS.Timeout | undefined;
  let underWay: Promise<unknown> = Promise.resolve();

  async function pass() {
    const counts = await visitDue(ledger, log);
    const next = counts.more ? undefined : await index.nextDue();
    clearTimeout(timer);
    if (next && next.inMs <= EARLY_MS) timer = setTimeout(triggers.wake, Math.max(0, next.inMs));
    else if (next && next.inMs <= SET_AHEAD_MS) await alarms.set(`at-${next.at}`, next.inMs - EARLY_MS);
    return counts;
  }

  const loop = (name: string, everyMs: number, pass: () => Promise<unknown>) => startLoop({ name, everyMs, log, pass });
  const triggers = loop('triggers', LOOK_EVERY_MS, () => {
    underWay = pass();
    return underWay;
  });
  // The repeating alarm is set anew each minute, as it can be lost like any other.
  const indexAlarm = loop('index alarm', 60_000, () => alarms.repeatIndexCheck(INDEX_CHECK_EVERY_MS));
  const stopListening = alarms.listen((alarm) => {
    if (alarm === 'wake') return triggers.wake();
    index
      .checkNextPage()
      .catch((error) => log.warn({ reason: ledger.explain(error).message }, 'cannot check the index of schedules'));
  });

  const checks = { redis: () => ledger.check(), ...loopChecks([triggers]) };
  const metrics = new Metrics('scheduler', checks);
  gatherSchedules(metrics, ledger);
  let probes: Awaited<ReturnType<typeof serveProbes>> | undefined;

  async function stop(): Promise<void> {
    triggers.stop();
    indexAlarm.stop();
    stopListening();
    probes?.close();
    // A run that is left half started has to wait for another scheduler to give up on this one.
    await succeedsWithin(STOP_MS, () => underWay);
    clearTimeout(timer);
    ledger.close();
  }

  if (options.port !== undefined) {
    probes = await serveProbes(host, options.port, checks, { metrics, token: options.metricsToken }).catch(
      async (error) => {
        await stop();
        throw error;
      },
    );
  }
  log.info({ port: probes?.port }, 'ready');
  return { port: probes?.port, stop };
}
