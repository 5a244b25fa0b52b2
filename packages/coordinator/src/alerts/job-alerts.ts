import type { Ledger, LiveJob } from '@spotbatch/ledger';

type Alert = { type: 'job.no_worker' | 'job.checkpoints_failing'; text: string };

export const hasFailingCheckpoints = ({ state, checkpoints }: LiveJob): boolean =>
  state === 'running' && Boolean(checkpoints?.latest?.saveError);

async function alertsOf(ledger: Ledger, job: LiveJob): Promise<Alert[]> {
  const alerts: Alert[] = [];
  if (job.wanted > job.running && (await ledger.workers.fleet.recentTask(job.task)).workers === 0) {
    alerts.push({ type: 'job.no_worker', text: 'has work, and no live worker has its task' });
  }
  if (hasFailingCheckpoints(job)) alerts.push({ type: 'job.checkpoints_failing', text: 'cannot save checkpoints' });
  return alerts;
}

/** Raises an event once a live job's problem has lasted for `afterMs`, and again each day that the problem goes on. */
export class JobAlerts {
  readonly #ledger: Ledger;
  readonly #afterMs: number;
  /** When this coordinator first saw each alert that it still sees. */
  #since = new Map<string, number>();

  constructor(ledger: Ledger, afterMs: number) {
    this.#ledger = ledger;
    this.#afterMs = afterMs;
  }

  async pass(): Promise<{ lasting: number }> {
    const ledger = this.#ledger;
    const since = new Map<string, number>();
    let lasting = 0;
    for (const job of await ledger.queries.liveJobs()) {
      for (const { type, text } of await alertsOf(ledger, job)) {
        const { team, id, task, key } = job;
        const began = this.#since.get(`${type} ${key}`) ?? performance.now();
        since.set(`${type} ${key}`, began);
        if (performance.now() - began < this.#afterMs) continue;
        const data = { job: { id, team, task }, error: job.checkpoints?.latest?.saveError ?? null };
        await ledger.events.raise({ type, team, key, text: `Job ${id} (${task}) of team ${team} ${text}.`, data });
        lasting++;
      }
    }
    this.#since = since;
    return { lasting };
  }
}
