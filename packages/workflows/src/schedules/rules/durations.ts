// Which runs count towards a schedule's duration figures.
import { growthOf } from '@spotbatch/calendar';
import type { CutShortBy, ScheduleState } from '@spotbatch/ledger';

const KEPT_DURATIONS = 30;
/** From this share of the interval on, a run's duration needs attention. */
export const SLOW_RATIO = 0.8;

type Figures = Pick<ScheduleState, 'durations' | 'growth' | 'cutShort'>;

export interface EndedRun {
  /** The time of the run's trigger. */
  at: number;
  durationMs: number;
  hasFinished: boolean;
  cutShortBy: CutShortBy | undefined;
}

/**
 * The figures after a triggered run has ended. A run that did not finish would have needed longer than it took. It
 * counts if it ran out of time or was slow anyway, but a quick failure must not make a slow schedule look fast.
 */
export function addDuration(before: Figures & { intervalMs: number }, run: EndedRun): Figures {
  const { at, durationMs, hasFinished, cutShortBy } = run;
  const [latestAt = 0, latestMs = Number.POSITIVE_INFINITY] = before.durations.at(-1) ?? [];
  const counts = hasFinished || cutShortBy || durationMs >= Math.min(latestMs, SLOW_RATIO * before.intervalMs);
  const durations = [...before.durations, ...(counts ? [[at, durationMs] as [number, number]] : [])]
    .sort(([a], [b]) => a - b)
    .slice(-KEPT_DURATIONS);
  // Runs that may overlap end in any order.
  const isLatest = at > latestAt && (hasFinished || cutShortBy);
  const cutShort = isLatest ? cutShortBy && { by: cutShortBy, durationMs } : before.cutShort;
  return { durations, growth: growthOf(durations), cutShort };
}
