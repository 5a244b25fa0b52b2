import { formatDuration } from '@spotbatch/protocol/duration';
import type { JobStatus } from '@spotbatch/sdk';
import { MultiBar } from 'cli-progress';
import { count } from '../views/wording.ts';

const WINDOW_MS = 30_000;
const FEWEST_SAMPLES = 20;

/** The recent rate of success. Slow jobs look further back, so that there is something to measure. */
export class Pace {
  readonly #samples: { atMs: number; succeeded: number }[] = [];

  record(succeeded: number, atMs: number): void {
    const samples = this.#samples;
    if (samples.at(-1)?.succeeded !== succeeded) samples.push({ atMs, succeeded });
    while (samples.length > FEWEST_SAMPLES && atMs - (samples[0]?.atMs ?? atMs) > WINDOW_MS) samples.shift();
  }

  /** As in `12/s, 3m 5s left`. Empty until something has succeeded. */
  describe(completions: number, atMs: number): string {
    const [first, last] = [this.#samples[0], this.#samples.at(-1)];
    if (!first || !last || last.succeeded <= first.succeeded) return '';
    const perSecond = ((last.succeeded - first.succeeded) * 1000) / (atMs - first.atMs);
    const [rate, unit] =
      perSecond >= 1 ? [perSecond, 's'] : perSecond >= 1 / 60 ? [perSecond * 60, 'min'] : [perSecond * 3600, 'h'];
    const secondsLeft = Math.max(1, Math.round((completions - last.succeeded) / perSecond));
    return `${count(Number(rate.toPrecision(3)))}/${unit}, ${formatDuration(secondsLeft * 1000)} left`;
  }
}

export interface Progress {
  show(job: JobStatus): void;
  stop(): void;
}

/** A bar on standard error. It draws nothing unless that is a terminal. */
export function startProgress(first: JobStatus): Progress {
  const pace = new Pace();
  let job = first;
  const summary = () =>
    [
      `${count(job.succeeded)}/${count(job.completions)}`,
      job.state === 'running' ? pace.describe(job.completions, performance.now()) : job.state,
      `${count(job.running)} running`,
      job.failedAttempts > 0 && `${count(job.failedAttempts)} failed`,
    ]
      .filter(Boolean)
      .join(', ');
  // A single bar would put the cursor back where it began, above any remarks made since.
  const bars = new MultiBar({
    format: '{bar} {percentage}%  {summary}',
    barsize: 20,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    forceRedraw: true,
    fps: 4,
    // Cutting long lines here leaves the terminal's own wrapping on, however this process ends.
    linewrap: true,
  });
  pace.record(job.succeeded, performance.now());
  const bar = bars.create(job.completions, job.succeeded, { summary: summary() });
  return {
    show(latest) {
      job = latest;
      pace.record(job.succeeded, performance.now());
      bar.update(job.succeeded, { summary: summary() });
    },
    stop: () => process.stderr.isTTY && bars.stop(),
  };
}
