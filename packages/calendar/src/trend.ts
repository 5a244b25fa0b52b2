/** A run's trigger, and how long the run took. */
export type Sample = [time: number, durationMs: number];

const FEWEST_SAMPLES = 5;
/**
 * By how many standard deviations rising pairs of runs must outnumber falling pairs to count as growth. Noise alone
 * passes this test about once in 40 times.
 */
const CONFIDENCE = 1.95;

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] as number) + (sorted[sorted.length >> 1] as number)) / 2;
}

/**
 * The milliseconds by which runs grow in each millisecond, or 0 unless they clearly do. It is the median slope over
 * all pairs (Theil-Sen), which one slow night does not move, behind a Mann-Kendall test.
 */
export function growthOf(samples: Sample[]): number {
  const { length } = samples;
  if (length < FEWEST_SAMPLES) return 0;
  const slopes = samples.flatMap(([time, ms], at) =>
    samples.slice(0, at).map(([earlier, earlierMs]) => (ms - earlierMs) / (time - earlier)),
  );
  const rises = slopes.reduce((sum, slope) => sum + Math.sign(slope), 0);
  const deviation = Math.sqrt((length * (length - 1) * (2 * length + 5)) / 18);
  return rises - 1 > CONFIDENCE * deviation ? Math.max(0, median(slopes)) : 0;
}

/**
 * How long after `now` a run will take a whole `intervalMs`, if runs go on growing at this rate. Null if they do not
 * grow.
 */
export function collisionIn(samples: Sample[], growth: number, intervalMs: number, now: number): number | null {
  if (growth <= 0) return null;
  const expectedMs = median(samples.map(([time, ms]) => ms + growth * (now - time)));
  return Math.max(0, Math.round((intervalMs - expectedMs) / growth));
}
