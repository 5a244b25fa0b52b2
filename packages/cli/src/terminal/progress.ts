import { formatDuration } from '@spotbatch/protocol/duration';
import { forecastOf, type ProgressSample } from '@spotbatch/protocol/forecast';
import type { JobStatus } from '@spotbatch/sdk';
import { MultiBar } from 'cli-progress';
import { count } from '../views/wording.ts';

const SAMPLE_MS = 1000;
const MOST_SAMPLES = 10_000;
const PER = { second: 's', minute: 'min', hour: 'h' };

/** Adds the status to the samples, and thins those that come quickly to about one a second. */
export function addSample(samples: ProgressSample[], { running, succeeded, width }: JobStatus, atMs: number): void {
  const before = samples.at(-2);
  if (before && atMs - Date.parse(before.time) <= SAMPLE_MS) samples.pop();
  samples.push({ time: new Date(atMs).toISOString(), running, succeeded, width });
  if (samples.length > MOST_SAMPLES) samples.shift();
}

/** A job's throughput and time left, as in `12/s, 3m 5s left`. Empty until something has succeeded. */
export function describeForecast(job: JobStatus, samples: ProgressSample[]): string {
  const forecast = forecastOf(job, samples);
  if (!forecast) return '';
  if ('stalledMs' in forecast) return `no success for ${formatDuration(1000 * Math.round(forecast.stalledMs / 1000))}`;
  return `${count(Number(forecast.rate.toPrecision(3)))}/${PER[forecast.per]}, ${formatDuration(forecast.leftMs)} left`;
}

export interface Progress {
  show(job: JobStatus): void;
  stop(): void;
}

/** A bar on standard error. It draws nothing unless that is a terminal. */
export function startProgress(first: JobStatus): Progress {
  const samples: ProgressSample[] = [];
  let job = first;
  const summary = () =>
    [
      `${count(job.succeeded)}/${count(job.completions)}`,
      job.state === 'running' ? describeForecast(job, samples) : job.state,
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
  addSample(samples, job, performance.now());
  const bar = bars.create(job.completions, job.succeeded, { summary: summary() });
  return {
    show(latest) {
      job = latest;
      addSample(samples, job, performance.now());
      bar.update(job.succeeded, { summary: summary() });
    },
    stop: () => process.stderr.isTTY && bars.stop(),
  };
}
