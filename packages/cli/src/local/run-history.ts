import { hasEnded, type JobStatus, type Spotbatch, SpotbatchError } from '@spotbatch/sdk';
import { count } from '../views/wording.ts';
import type { RunFlags } from './flags.ts';
import { type IdentifiedRun, RUN_LABEL } from './run-identity.ts';

/** What the jobs of earlier `run` commands in a folder mean for this one. */
export class RunHistory {
  readonly #client: Spotbatch;
  readonly #run: IdentifiedRun;
  readonly #tell: (message: string) => void;
  readonly #signal: AbortSignal;

  constructor(client: Spotbatch, run: IdentifiedRun, tell: (message: string) => void, signal: AbortSignal) {
    this.#client = client;
    this.#run = run;
    this.#tell = tell;
    this.#signal = signal;
  }

  /** The job to go on with, if there is one. */
  async findEarlier({ fresh, retry }: RunFlags): Promise<JobStatus | undefined> {
    const { spec, fingerprint } = this.#run;
    const { value: latest } = await this.#client.jobs({ labels: { [RUN_LABEL]: fingerprint }, limit: 1 }).next();
    if (!latest) return undefined;
    if (fresh && spec.id !== undefined) {
      throw new SpotbatchError('conflict', `Job "${spec.id}" exists, so --fresh needs another id. Add --id.`);
    }
    if (fresh) return undefined;
    const job = latest.state === 'stopping' ? await this.#waitForEnd(latest) : latest;
    const isOver = job.state === 'finished' || (job.state === 'failed' && !retry);
    return isOver && spec.id === undefined ? undefined : job;
  }

  /**
   * Cancels what other runs left unfinished, before a worker could take it up unasked. A cancelled job keeps its
   * progress, holds no exclusive name, and is deleted in time.
   */
  async cancelOtherRuns(own: JobStatus | undefined): Promise<void> {
    for await (const job of this.#client.jobs({ state: ['pending', 'running', 'paused', 'stopping'] })) {
      if (job.id === own?.id || !(RUN_LABEL in job.labels)) continue;
      const cancelled = await this.#client.cancel(job.id);
      if (job.labels[RUN_LABEL] !== this.#run.fingerprint) {
        this.#tell(
          `Set aside ${job.id}, an unfinished run with another spec or items. Its own command goes on with it.`,
        );
      }
      if (job.exclusive.length > 0 && !hasEnded(cancelled.state)) await this.#waitForEnd(job);
    }
  }

  async start(earlier: JobStatus | undefined, { retry }: RunFlags): Promise<JobStatus> {
    const client = this.#client;
    if (!earlier) return client.submit(this.#run.spec, { signal: this.#signal });
    const { id, state } = earlier;
    if (state === 'finished' || (state === 'failed' && !retry)) {
      this.#tell(
        `Job ${id} has already ${state}, so nothing runs. ${state === 'failed' ? 'Add --retry, or give' : 'Give'} it another id.`,
      );
      return earlier;
    }
    this.#tell(`Going on with ${id}: ${count(earlier.succeeded)} of ${count(earlier.completions)} have succeeded.`);
    try {
      if (hasEnded(state)) await client.retry(id);
      if (earlier.width !== this.#run.width) await client.setWidth(id, this.#run.width);
      if (state === 'paused') await client.resume(id);
    } catch (error) {
      // The worker is up, so the job may have ended in between.
      if (!(error instanceof SpotbatchError && error.code === 'wrong_state')) throw error;
    }
    return client.get(id);
  }

  #waitForEnd(job: JobStatus): Promise<JobStatus> {
    this.#tell(`Waiting for the leases of ${job.id} to run out.`);
    return this.#client.wait(job.id, { signal: this.#signal });
  }
}
