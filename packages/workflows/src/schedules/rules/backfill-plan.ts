// Which periods a backfill runs.
import { isoOf, periodOf, readTime, type Span, timetableOf } from '@spotbatch/calendar';
import type { Backfill, Grid, Rules, StoredGap } from '@spotbatch/ledger';
import type { BackfillPlan, BackfillRequest } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { latestTrigger } from './timeline.ts';

const SHOWN = 100;
/** Counting periods takes time for each day of the range. */
const MOST_YEARS = 5;

/** A span, and what cuts it into periods. Without a grid it is one period. */
interface Stretch extends Span {
  grid?: Grid | undefined;
}

export const stretchOf = ({ start, end, grid }: StoredGap): Stretch => ({ start, end, grid: grid && JSON.parse(grid) });

export function countPeriods({ start, end, grid }: Stretch): number {
  return grid ? 1 + timetableOf(grid.timing).count(Math.max(start, grid.since), end - 1) : 1;
}

function firstPeriod({ start, end, grid }: Stretch): Span {
  return { start, end: grid ? Math.min(end, timetableOf(grid.timing).next(Math.max(start, grid.since))) : end };
}

/** The whole periods of a stretch that overlap `range`, which must overlap the stretch. */
function narrow({ start, end, grid }: Stretch, range: Span): Stretch {
  if (!grid) return { start, end };
  const before = range.start > start ? timetableOf(grid.timing).previous(range.start + 1) : start;
  return {
    start: before > grid.since ? Math.max(start, before) : start,
    end: range.end < end ? firstPeriod({ start: range.end - 1, end, grid }).end : end,
    grid,
  };
}

/** With no `from` it has no beginning, and it never goes beyond `now`. */
export function readRange(given: { from?: string; to?: string } | BackfillRequest, rules: Rules, now: number): Span {
  const start = given.from ? readTime(given.from, rules.timezone) : 0;
  const end = Math.min(now, given.to ? readTime(given.to, rules.timezone) : now);
  if (start < end) return { start, end };
  const message = `is ${isoOf(start)}, but must come before ${end === now ? 'the present' : `to, ${isoOf(end)}`}`;
  throw new SpotbatchError('invalid_input', `Invalid request: from ${message}.`, {
    problems: [{ field: 'from', message }],
  });
}

function completePeriodsIn(range: Span, { timing }: Rules, now: number): Stretch[] {
  if (range.end - range.start > MOST_YEARS * 366 * 86_400_000) {
    throw new SpotbatchError('too_large', `A backfill spans at most ${MOST_YEARS} years. Split the range.`);
  }
  const end = latestTrigger(timing, now);
  return range.start < end ? [narrow({ start: 0, end, grid: { timing, since: 0 } }, range)] : [];
}

/**
 * What a backfill of the range `asked` would run, and its state at the outset unless that is nothing. With `gaps`, which
 * must all overlap the range, it runs only those.
 */
export function planBackfill(
  rules: Rules,
  now: number,
  asked: Span,
  gaps?: StoredGap[],
): Omit<BackfillPlan, 'started'> & { backfill?: Omit<Backfill, 'id'> } {
  const stretches = gaps ? gaps.map((gap) => narrow(stretchOf(gap), asked)) : completePeriodsIn(asked, rules, now);
  const periods: Span[] = [];
  let [total, end] = [0, 0];
  for (const stretch of stretches) {
    total += countPeriods(stretch);
    end = stretch.end;
    for (let { start } = stretch; start < end && periods.length < SHOWN; start = (periods.at(-1) as Span).end) {
      periods.push(firstPeriod({ ...stretch, start }));
    }
  }
  if (!periods[0]) return { total, periods: [] };
  const { start } = periods[0];
  const backfill = {
    ...({ state: 'running', gaps: gaps !== undefined, range: { start, end }, cursor: start } as const),
    ...{ timing: rules.timing, total, started: 0, finished: 0, failed: 0, waiting: null, notBefore: 0 },
  };
  return { total, periods: periods.map(periodOf), backfill };
}

/** `gap` is the first open gap that ends after the backfill's cursor. A gap that was closed meanwhile is thus not run. */
export function nextBackfillPeriod(backfill: Backfill, gap: StoredGap | undefined): Span | undefined {
  const { cursor, range, timing } = backfill;
  if (cursor >= range.end) return undefined;
  if (!backfill.gaps) return firstPeriod({ start: cursor, end: range.end, grid: { timing, since: 0 } });
  return gap && gap.start < range.end
    ? firstPeriod({ ...stretchOf(gap), start: Math.max(gap.start, cursor) })
    : undefined;
}
