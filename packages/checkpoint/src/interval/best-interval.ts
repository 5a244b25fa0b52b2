/** Shares of runtime, to first order: good while they are well below 1. */
export interface Loss {
  intervalMs: number;
  /** The share spent stalled in saves. */
  stalls: number;
  /** The share spent doing again what a reclaim took. */
  redone: number;
  total: number;
}

export interface Plan {
  best: Loss;
  /** From short intervals to long ones, `best` among them. */
  curve: Loss[];
}

export interface Costs {
  /** C: how long a save stalls the task. */
  stallMs: number;
  /** M: the mean time between events that lose work. */
  meanBetweenLossesMs: number;
  /** How long a save takes to land after the stall. Default 0, as for a blocking save. */
  publishMs?: number;
}

/** Stalls cost C / T and redone work T / 2M. Their sum is least where they are equal. Saves go one at a time. */
export function bestInterval({ stallMs, meanBetweenLossesMs, publishMs = 0 }: Costs): number {
  return Math.max(Math.sqrt(2 * stallMs * meanBetweenLossesMs), publishMs);
}

export function lossAt(intervalMs: number, { stallMs, meanBetweenLossesMs, publishMs = 0 }: Costs): Loss {
  const stalls = stallMs === 0 ? 0 : stallMs / intervalMs;
  // A loss falls in the middle of an interval on average, and also takes the work of a save that had not landed.
  const redone = (intervalMs / 2 + publishMs) / meanBetweenLossesMs;
  return { intervalMs, stalls, redone, total: stalls + redone };
}

const ROUND_INTERVALS_MS = [
  ...[0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1000),
  ...[1, 2, 5, 10, 15, 30, 60, 120, 240, 480, 720, 1440].map((minutes) => minutes * 60_000),
];

/** The best interval, and the loss at round intervals from an eighth of it to eight times it. */
export function plan(costs: Costs): Plan {
  const best = lossAt(bestInterval(costs), costs);
  const [least, most] = [Math.max(best.intervalMs / 8, costs.publishMs ?? 0), best.intervalMs * 8];
  const around = ROUND_INTERVALS_MS.filter((ms) => ms >= least && ms <= most && ms !== best.intervalMs);
  return { best, curve: [best, ...around.map((ms) => lossAt(ms, costs))].sort((a, b) => a.intervalMs - b.intervalMs) };
}

const CHART_POINTS = 41;

/** For a chart: from an eighth of the best interval to eight times it, and further if `includingMs` lies outside. */
export function smoothCurve(costs: Costs, includingMs: number): Loss[] {
  const bestMs = bestInterval(costs);
  const least = Math.min(includingMs, Math.max(bestMs / 8, costs.publishMs ?? 0));
  const most = Math.max(includingMs, bestMs * 8);
  return Array.from({ length: CHART_POINTS }, (_, at) =>
    lossAt(least * (most / least) ** (at / (CHART_POINTS - 1)), costs),
  );
}
