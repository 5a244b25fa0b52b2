import type { JobSample } from '@spotbatch/sdk';

const WINDOW_MS = 60_000;
const FEWEST_SUCCESSES = 20;

/**
 * Recent successes a second, or undefined before the first. A slow job is followed further back, so that there is
 * something to measure. Time in which nothing ran, as in a pause, says nothing of the work and is left out.
 */
export function paceOf(samples: JobSample[]): number | undefined {
  let [ms, successes] = [0, 0];
  for (let at = samples.length - 1; at > 0 && (ms < WINDOW_MS || successes < FEWEST_SUCCESSES); at--) {
    const [before, after] = [samples[at - 1], samples[at]] as [JobSample, JobSample];
    const gained = after.succeeded - before.succeeded;
    if (gained === 0 && (before.running === 0 || after.running === 0)) continue;
    ms += Date.parse(after.time) - Date.parse(before.time);
    successes += gained;
  }
  return successes > 0 && ms > 0 ? (1000 * successes) / ms : undefined;
}

/** How long no unit has succeeded, if that is far longer than the pace and the width can explain. */
export function stallOf(samples: JobSample[], perSecond: number): number | undefined {
  const last = samples.at(-1);
  const since = samples.findLastIndex(({ succeeded, running }) => succeeded !== last?.succeeded || running === 0) + 1;
  if (!last || !samples[since]) return undefined;
  const ms = Date.parse(last.time) - Date.parse(samples[since].time);
  return ms > WINDOW_MS && (perSecond * ms) / 1000 > Math.max(FEWEST_SUCCESSES, 2 * last.width) ? ms : undefined;
}
