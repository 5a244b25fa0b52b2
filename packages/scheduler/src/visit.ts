import { type Advanced, type Draft, NEVER, nextTrigger, type ScheduleRef, type Scheduling } from '@spotbatch/ledger';
import { advanceBackfill, backfillReadyAt } from './backfill.ts';
import { canStart } from './overlap.ts';
import { takeTriggers } from './triggers.ts';

/** A coordinator wakes a schedule when one of its runs ends. In case none is up, one that waits for that looks too. */
const LOOK_EVERY_MS = 2000;

function setWake(draft: Draft): void {
  const { state, now } = draft;
  const next = nextTrigger(state);
  const whenPaced = (time: number) => Math.max(time, state.pacedUntil);
  state.wakeAt = next ? whenPaced(next.trigger.end + state.delayMs) : NEVER;
  if (canStart(state, state.queue[0])) draft.wake(whenPaced(now));
  if (state.queue.length > 0 || state.backfill?.state === 'running') draft.wake(now + LOOK_EVERY_MS);
  draft.wake(whenPaced(Math.max(now, backfillReadyAt(state) ?? NEVER)));
}

/** Does what is due for one schedule. */
export function visit(scheduling: Scheduling, ref: ScheduleRef): Promise<Advanced> {
  async function decide(draft: Draft): Promise<void> {
    const oldestGap = draft.state.rules.gaps === 'cover' ? await scheduling.oldestGap(ref) : undefined;
    takeTriggers(draft, oldestGap?.start ?? NEVER);
    await advanceBackfill(draft, scheduling);
    setWake(draft);
  }
  return scheduling.advance(ref, decide, setWake);
}
