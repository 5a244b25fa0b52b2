import { randomUUID } from 'node:crypto';
import { type Draft, findRival, runId, type ScheduleState, type Scheduling } from '@spotbatch/ledger';
import { hasRoom } from './overlap.ts';
import { dueTrigger } from './triggers.ts';

/** How many of a backfill's runs are live at once under `allow`, unless `maxLive` says. */
const AT_ONCE = 10;
const LOOK_AGAIN_MS = 2000;

const liveRuns = ({ live, backfill }: ScheduleState) => live.filter((run) => run.backfill === backfill?.id);

/** When the backfill has something to do, unless it must wait for a run to end. */
export function backfillReadyAt(state: ScheduleState): number | undefined {
  const { backfill, rules, queue } = state;
  if (backfill?.state !== 'running') return undefined;
  const { length } = liveRuns(state);
  if (backfill.cursor >= backfill.range.end) return length === 0 ? 0 : undefined;
  return hasRoom(state) && queue.length === 0 && length < (rules.maxLive ?? AT_ONCE) ? backfill.notBefore : undefined;
}

/** Starts the backfill's next run, or ends the backfill. Triggers go first. */
export async function advanceBackfill(draft: Draft, scheduling: Scheduling): Promise<void> {
  const { state, ref } = draft;
  const { backfill } = state;
  if (!backfill || (backfillReadyAt(state) ?? Number.POSITIVE_INFINITY) > draft.now || dueTrigger(draft)) return;
  const period = await scheduling.nextBackfillPeriod(ref, backfill);
  const others = state.live.filter((run) => run.backfill !== backfill.id);
  const rival = period && findRival(others, period);
  if (rival) {
    backfill.notBefore = draft.now + LOOK_AGAIN_MS;
    backfill.waiting = `Run "${rival.id}" is working on the next period.`;
    return;
  }
  backfill.cursor = period?.end ?? backfill.range.end;
  if (!period) {
    if (liveRuns(state).length === 0) Object.assign(backfill, { state: 'ended', waiting: null });
    return;
  }
  // After a refusal the cursor goes back, and may pass runs that had started meanwhile.
  if (liveRuns(state).some((run) => run.period.end === period.end)) return;
  const id = runId(ref.name, period.end, `-backfill-${randomUUID().slice(0, 8)}`);
  draft.start({ id, kind: 'backfill', period, owed: [], backfill: backfill.id });
}
