// How fast a job goes and how long it has left, for the command's bar and for the dashboard.

import type { JobStatus } from './job-status.ts';
import type { JobSample } from './job-views.ts';

export type ProgressSample = Pick<JobSample, 'time' | 'running' | 'succeeded' | 'width'>;

const WINDOW_MS = 60_000;
const FEWEST_SUCCESSES = 20;

/**
 * A job's recent successes a second, or undefined before its first success. For a slow job older samples count too, so
 * that there are enough successes to measure. Time in which no attempt ran, as in a pause, is left out.
 */
export function throughputOf(samples: ProgressSample[]): number | undefined {
  let [ms, successes] = [0, 0];
  for (let at = samples.length - 1; at > 0 && (ms < WINDOW_MS || successes < FEWEST_SUCCESSES); at--) {
    const [before, after] = [samples[at - 1], samples[at]] as [ProgressSample, ProgressSample];
    const gained = after.succeeded - before.succeeded;
    if (gained === 0 && (before.running === 0 || after.running === 0)) continue;
    ms += Date.parse(after.time) - Date.parse(before.time);
    successes += gained;
  }
  return successes > 0 && ms > 0 ? (1000 * successes) / ms : undefined;
}

/**
 * How long it is since a unit succeeded, if that is far longer than the job's earlier throughput and its width can
 * explain. Otherwise undefined.
 */
export function stallOf(samples: ProgressSample[]): number | undefined {
  const last = samples.at(-1);
  const since = samples.findLastIndex(({ succeeded, running }) => succeeded !== last?.succeeded || running === 0) + 1;
  if (!last || !samples[since]) return undefined;
  const ms = Date.parse(last.time) - Date.parse(samples[since].time);
  const perSecond = throughputOf(samples.slice(0, since + 1)) ?? 0;
  return ms > WINDOW_MS && (perSecond * ms) / 1000 > Math.max(FEWEST_SUCCESSES, 2 * last.width) ? ms : undefined;
}

export type Forecast = { rate: number; per: 'second' | 'minute' | 'hour'; leftMs: number } | { stalledMs: number };

type Progress = Pick<JobStatus, 'state' | 'waiting' | 'completions' | 'succeeded' | 'failedUnits'>;

/**
 * A job's throughput and time left, or how long it has stalled. Undefined while the job is not being worked on, and
 * before its first success. `leftMs` is in whole seconds.
 */
export function forecastOf(job: Progress, samples: ProgressSample[]): Forecast | undefined {
  const perSecond = throughputOf(samples);
  if (!perSecond || job.state !== 'running' || job.waiting?.cause === 'no_worker') return undefined;
  const stalledMs = stallOf(samples);
  if (stalledMs) return { stalledMs };
  const leftMs = 1000 * Math.ceil((job.completions - job.succeeded - job.failedUnits) / perSecond);
  if (perSecond >= 1) return { rate: perSecond, per: 'second', leftMs };
  if (perSecond >= 1 / 60) return { rate: perSecond * 60, per: 'minute', leftMs };
  return { rate: perSecond * 3600, per: 'hour', leftMs };
}
