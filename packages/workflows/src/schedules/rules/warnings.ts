import type { ScheduleSummary } from '@spotbatch/ledger';
import { formatDuration } from '@spotbatch/protocol/duration';
import { SLOW_RATIO } from './durations.ts';
import { measure } from './summary.ts';

export const DAY_MS = 86_400_000;
/** From these values on, a schedule needs attention. */
const WARN_AT = { ratio: SLOW_RATIO, overdueMs: 60_000, collidesInMs: 30 * DAY_MS } as const;

function describeCutShort({ by, durationMs }: NonNullable<ScheduleSummary['cutShort']>): string {
  const [fate, remedy] =
    by === 'deadline' ? ['hit its deadline', 'raise the deadline'] : ['was replaced', 'lengthen the interval'];
  return `A run ${fate} after ${formatDuration(durationMs)}, and no later trigger's run has finished. Make runs faster, or ${remedy}.`;
}

/** What needs a person's attention, in words. Runs that may overlap are free to outlast the interval. */
export function findWarnings(
  summary: ScheduleSummary,
  now: number,
): Partial<Record<'overdue' | 'slow' | 'growing', string>> {
  const { overdueMs, liveMs, ratio, collidesInMs } = measure(summary, now);
  const warnings: ReturnType<typeof findWarnings> = {};
  if (overdueMs >= WARN_AT.overdueMs) {
    warnings.overdue = `A trigger is overdue by ${formatDuration(overdueMs)}. Check that a scheduler is running.`;
  }
  const { cutShort } = summary;
  if (cutShort) warnings.slow = describeCutShort(cutShort);
  if (summary.mayOverlap || ratio === null) return warnings;
  const interval = `the interval of ${formatDuration(summary.intervalMs)}`;
  if (ratio >= WARN_AT.ratio) {
    const which = (liveMs ?? 0) > (summary.lastMs ?? 0) ? 'The live run has taken' : 'The latest run took';
    const took = `${which} ${formatDuration(ratio * summary.intervalMs)}, ${Math.round(ratio * 100)}% of ${interval}.`;
    warnings.slow = cutShort ? `${took} ${warnings.slow}` : took;
  }
  if (collidesInMs && collidesInMs <= Math.max(WARN_AT.collidesInMs, 3 * summary.intervalMs)) {
    const when =
      collidesInMs >= 2 * DAY_MS ? `${Math.round(collidesInMs / DAY_MS)} days` : formatDuration(collidesInMs);
    warnings.growing = `Runs are growing towards ${interval}: at this growth it collides in about ${when}.`;
  }
  return warnings;
}
