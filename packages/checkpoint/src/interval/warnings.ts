import { formatDuration } from '@spotbatch/protocol';

export interface Pace {
  intervalMs: number;
  longestGapMs: number;
  stallMs: number | null;
  publishMs: number | null;
  /** One save of each attempt on the worker. */
  allUploadsMs: number | null;
  /** How long before a reclaim the fleet is told. */
  noticeMs: number;
}

/** A step, a stall and a publish must all fit in a notice, on a day when the store is slow too. */
const SHARE_OF_NOTICE = 2 / 3;
/** Losing less than this is not worth a warning, however short the interval. */
const NOTABLE_GAP_MS = 1000;

export function paceWarnings({ intervalMs, longestGapMs, stallMs, publishMs, allUploadsMs, noticeMs }: Pace): string[] {
  const warnings: string[] = [];
  if (stallMs === null) return warnings;
  if (longestGapMs > Math.max(intervalMs, NOTABLE_GAP_MS)) {
    warnings.push(
      `Boundaries are up to ${formatDuration(longestGapMs)} apart, but the interval is ${formatDuration(intervalMs)}. Call boundary() more often.`,
    );
  }
  const saveMs = stallMs + (publishMs ?? 0);
  if (saveMs > SHARE_OF_NOTICE * noticeMs) {
    warnings.push(
      `A save takes ${formatDuration(saveMs)}, and a notice gives ${formatDuration(noticeMs)}, so the last one may not land. Save less, or lengthen the grace period.`,
    );
  } else if (allUploadsMs !== null && stallMs + allUploadsMs > SHARE_OF_NOTICE * noticeMs) {
    warnings.push(
      `Saving all units of one worker takes ${formatDuration(allUploadsMs)}, and a notice gives ${formatDuration(noticeMs)}, so some last saves may not land. Lower the worker's concurrency, save less, or lengthen the grace period.`,
    );
  }
  return warnings;
}
