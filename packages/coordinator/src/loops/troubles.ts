import type { Ledger, LiveJob } from '@spotbatch/ledger';

type Trouble = { type: 'job.no_worker' | 'job.checkpoints_failing'; text: string };

export const hasFailingCheckpoints = ({ state, checkpoints }: LiveJob): boolean =>
  state === 'running' && Boolean(checkpoints?.latest?.saveError);

async function troublesOf(ledger: Ledger, job: LiveJob): Promise<Trouble[]> {
  const troubles: Trouble[] = [];
  if (job.wanted > job.running && (await ledger.fleet.recentTask(job.task)).workers === 0) {
    troubles.push({ type: 'job.no_worker', text: 'has work, and no live worker has its task' });
  }
  if (hasFailingCheckpoints(job)) troubles.push({ type: 'job.checkpoints_failing', text: 'cannot save checkpoints' });
  return troubles;
}

/** Raises an event for each trouble of a live job that has lasted, and again each day that it goes on. */
export class Troubles {
  readonly #ledger: Ledger;
  readonly #afterMs: number;
  /** When this coordinator first saw each trouble that it still sees. */
  #since = new Map<string, number>();

  constructor(ledger: Ledger, afterMs: number) {
    this.#ledger = ledger;
    this.#afterMs = afterMs;
  }

  async pass(): Promise<{ lasting: number }> {
    const ledger = this.#ledger;
    const since = new Map<string, number>();
    let lasting = 0;
    for (const job of await ledger.queries.census()) {
      for (const { type, text } of await troublesOf(ledger, job)) {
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
