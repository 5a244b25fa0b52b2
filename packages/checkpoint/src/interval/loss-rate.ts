const HOUR_MS = 3_600_000;

/** Public traces of spot machines show mean lifetimes from under 1 to 5 hours. The prior counts as one event. */
export const PRIOR_MEAN_MS = 4 * HOUR_MS;

/**
 * Both sums shrink by exp(-age / this). Two days let a small fleet gather enough events to know its rate, and the
 * loss is flat around the best interval: an M that is off by half costs 6% more.
 */
export const LOSS_DECAY_MS = 48 * HOUR_MS;

/** What a fleet has been through, weighted by age. */
export interface LossHistory {
  workerHours: number;
  /** Dead workers, and notices whose last save did not land. */
  events: number;
}

/** The sums `elapsedMs` later. Call this before adding to the sums, and before reading them. */
export function decayed({ workerHours, events }: LossHistory, elapsedMs: number): LossHistory {
  const weight = Math.exp(-Math.max(0, elapsedMs) / LOSS_DECAY_MS);
  return { workerHours: workerHours * weight, events: events * weight };
}

/** M. It is `measured` once the fleet's own hours or events weigh more than the prior's. */
export function meanBetweenLosses({ workerHours, events }: LossHistory): { meanMs: number; measured: boolean } {
  const workedMs = workerHours * HOUR_MS;
  return { meanMs: (PRIOR_MEAN_MS + workedMs) / (1 + events), measured: events > 1 || workedMs > PRIOR_MEAN_MS };
}
