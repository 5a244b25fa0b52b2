import { isoOf, periodOf, readTime, type Span, timetableOf } from '@spotbatch/calendar';
import type { BackfillPlan, BackfillRequest } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { ScheduleRef } from './keys.ts';
import { type Backfill, type Grid, latestTrigger, type Rules, type StoredGap } from './state.ts';
import type { ScheduleStore } from './store.ts';

const SHOWN = 100;
const GAPS_PAGE = 200;
/** Counting takes time for each gap and each day, which these bound. */
const MOST_GAPS = 10_000;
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

async function* gapsIn(store: ScheduleStore, ref: ScheduleRef, range: Span): AsyncGenerator<Stretch> {
  for (let after = range.start, taken = 0; taken < MOST_GAPS; taken += GAPS_PAGE) {
    const page = await store.readGaps(ref, after, GAPS_PAGE);
    for (const gap of page) {
      if (gap.start >= range.end) return;
      after = gap.end;
      yield narrow(stretchOf(gap), range);
    }
    if (page.length < GAPS_PAGE) return;
  }
}

function completePeriodsIn(range: Span, { timing }: Rules, now: number): Stretch[] {
  if (range.end - range.start > MOST_YEARS * 366 * 86_400_000) {
    throw new SpotbatchError('too_large', `A backfill spans at most ${MOST_YEARS} years. Split the range.`);
  }
  const end = latestTrigger(timing, now);
  return range.start < end ? [narrow({ start: 0, end, grid: { timing, since: 0 } }, range)] : [];
}

/** What a backfill would run, and its state at the outset unless that is nothing. */
export async function planBackfill(
  store: ScheduleStore,
  { ref, rules, now }: { ref: ScheduleRef; rules: Rules; now: number },
  request: BackfillRequest,
): Promise<Omit<BackfillPlan, 'started'> & { backfill?: Omit<Backfill, 'id'> }> {
  const asked = readRange(request, rules, now);
  const periods: Span[] = [];
  let [total, end] = [0, 0];
  for await (const stretch of request.gaps ? gapsIn(store, ref, asked) : completePeriodsIn(asked, rules, now)) {
    total += countPeriods(stretch);
    end = stretch.end;
    for (let { start } = stretch; start < end && periods.length < SHOWN; start = (periods.at(-1) as Span).end) {
      periods.push(firstPeriod({ ...stretch, start }));
    }
  }
  if (!periods[0]) return { total, periods: [] };
  const { start } = periods[0];
  const backfill = {
    ...({ state: 'running', gaps: request.gaps ?? false, range: { start, end }, cursor: start } as const),
    ...{ timing: rules.timing, total, started: 0, finished: 0, failed: 0, waiting: null, notBefore: 0 },
  };
  return { total, periods: periods.map(periodOf), backfill };
}

/** Gaps are looked up as it goes, so that one which was closed meanwhile is not run. */
export async function nextBackfillPeriod(store: ScheduleStore, ref: ScheduleRef, backfill: Backfill) {
  const { cursor, range, timing } = backfill;
  if (cursor >= range.end) return undefined;
  if (!backfill.gaps) return firstPeriod({ start: cursor, end: range.end, grid: { timing, since: 0 } });
  const [gap] = await store.readGaps(ref, cursor, 1);
  return gap && gap.start < range.end
    ? firstPeriod({ ...stretchOf(gap), start: Math.max(gap.start, cursor) })
    : undefined;
}
