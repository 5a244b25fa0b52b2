import type { Span } from '@spotbatch/calendar';
import { type Draft, mostLive, runId, type ScheduleState, type Trigger } from '@spotbatch/ledger';
import { LIMITS } from '@spotbatch/protocol/limits';

const PACE_MS = 1000;

export const hasRoom = ({ live, rules }: ScheduleState): boolean => live.length < mostLive(rules);

/** The wait between two late runs. It is well below the interval, or a schedule would never catch up. */
export const paceOf = ({ intervalMs }: ScheduleState): number => Math.min(PACE_MS, intervalMs / 4);

/** `oldestGap` is where the oldest gap began when the draft was read. */
export function startRun(draft: Draft, { owed, ...trigger }: Trigger & { owed: Span[] }, oldestGap: number): void {
  const { state } = draft;
  const reach = state.rules.gaps === 'cover' ? [oldestGap, ...draft.opened.map((gap) => gap.start)] : [];
  const period = { start: Math.min(trigger.start, ...reach), end: trigger.end };
  draft.start({ id: runId(draft.ref.name, trigger.end), kind: 'trigger', period, owed, trigger });
  state.pacedUntil = draft.now + paceOf(state);
}

/** Applies the overlap rule to a trigger that cannot start now. */
export function holdOrSkip(draft: Draft, trigger: Trigger, owed: Span[]): void {
  const { live, queue, rules } = draft.state;
  const backfill = live.find((run) => run.kind === 'backfill');
  const obstacle = (backfill ?? live[0])?.id;
  if (rules.overlap === 'replace') {
    for (const older of queue.splice(0)) draft.skip(older, older.owed, 'replaced', 'A later trigger replaced it.');
  } else if (rules.overlap !== 'queue' && !backfill) {
    const why = live.length > 1 ? `${live.length} runs were still live.` : `Run "${obstacle}" was still live.`;
    draft.skip(trigger, owed, 'overlap', why);
    return;
  }
  // A backfill must not cost a trigger, so behind one the queue takes all that it can.
  if (queue.length >= ((!backfill && rules.maxQueued) || LIMITS.scheduleRuns)) {
    draft.skip(trigger, owed, 'queue_full', `The queue was full, at ${queue.length}.`);
    return;
  }
  queue.push({ ...trigger, owed });
  draft.noteQueued(trigger, obstacle ? `Waiting for run "${obstacle}" to end.` : null);
}

/** Under `replace`, a waiting trigger has the live runs cancelled, except those of a backfill. */
export function markReplaced({ rules, queue, live }: ScheduleState): void {
  if (rules.overlap !== 'replace' || queue.length === 0) return;
  for (const run of live) if (run.kind !== 'backfill') run.replaced = true;
}
