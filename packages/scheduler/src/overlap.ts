import type { Span } from '@spotbatch/calendar';
import {
  type Draft,
  findBackfillRival,
  mostLive,
  type Run,
  runId,
  type ScheduleState,
  type Trigger,
} from '@spotbatch/ledger';
import { LIMITS } from '@spotbatch/protocol/limits';

const PACE_MS = 1000;

export const hasRoom = ({ live, rules }: ScheduleState): boolean => live.length < mostLive(rules);

export const canStart = (state: ScheduleState, trigger: Span | undefined): boolean =>
  trigger !== undefined && hasRoom(state) && !findBackfillRival(state.live, trigger);

/** The wait between two late runs. It is well below the interval, or a schedule would never catch up. */
const paceOf = ({ intervalMs }: ScheduleState): number => Math.min(PACE_MS, intervalMs / 4);

/** `oldestGap` is where the oldest gap began when the draft was read. */
export function startRun(draft: Draft, { owed, ...trigger }: Trigger & { owed: Span[] }, oldestGap: number): void {
  const { state } = draft;
  const reach = state.rules.gaps === 'cover' ? [oldestGap, ...draft.opened.map((gap) => gap.start)] : [];
  // A gap stays open while a run works on it, and must not be given to a second one.
  const taken = state.live.flatMap(({ period }) =>
    period.start < trigger.start ? Math.min(period.end, trigger.start) : [],
  );
  const period = { start: Math.max(Math.min(trigger.start, ...reach), ...taken), end: trigger.end };
  draft.start({ id: runId(draft.ref.name, trigger.end), kind: 'trigger', period, owed, trigger });
  state.pacedUntil = draft.now + paceOf(state);
}

/**
 * Whether a run may be in a trigger's way only because of a backfill, which must not cost one. That is the backfill's
 * own run, and one that it held back, for as long as that would have had if it had started on time.
 */
function isExcused({ now, state }: Draft, run: Run, trigger: Trigger): boolean {
  if (run.kind === 'backfill') return true;
  // Under queue no trigger is lost by waiting, and excusing it would lift the bound for as long as runs are behind.
  if (!run.trigger?.heldBack || state.rules.overlap === 'queue') return false;
  return now - run.createdAt < trigger.end - run.trigger.end;
}

const findExcused = (draft: Draft, trigger: Trigger) => draft.state.live.find((run) => isExcused(draft, run, trigger));

function skipForOverlap(draft: Draft, trigger: Trigger, owed: Span[]): void {
  const { live } = draft.state;
  const why = live.length > 1 ? `${live.length} runs were still live.` : `Run "${live[0]?.id}" was still live.`;
  draft.skip(trigger, owed, 'overlap', why);
}

const skipsOverlaps = ({ rules }: ScheduleState): boolean => rules.overlap === 'skip' || rules.overlap === 'allow';

/** Applies the overlap rule to a trigger that cannot start now. */
export function holdOrSkip(draft: Draft, trigger: Trigger, owed: Span[]): void {
  const { live, queue, rules } = draft.state;
  const excused = findExcused(draft, trigger);
  if (rules.overlap === 'replace') {
    for (const older of queue.splice(0)) draft.skip(older, older.owed, 'replaced', 'A later trigger replaced it.');
  } else if (skipsOverlaps(draft.state) && !excused) {
    skipForOverlap(draft, trigger, owed);
    return;
  }
  const counted = queue.filter(({ heldBack }) => !heldBack).length;
  if (queue.length >= LIMITS.scheduleRuns || (!excused && counted >= (rules.maxQueued ?? LIMITS.scheduleRuns))) {
    draft.skip(trigger, owed, 'queue_full', `The queue was full, at ${queue.length}.`);
    return;
  }
  queue.push({ ...trigger, owed, heldBack: excused && true });
  const obstacle = findBackfillRival(live, trigger) ?? excused ?? live[0];
  draft.noteQueued(trigger, obstacle ? `Waiting for run "${obstacle.id}" to end.` : null);
}

/** Skips a trigger that was held back, once it is clear that it would have met a live run with no backfill too. */
export function skipUnexcused(draft: Draft): void {
  const { state } = draft;
  const [first] = state.queue;
  if (!first?.heldBack || !skipsOverlaps(state) || hasRoom(state) || findExcused(draft, first)) return;
  state.queue.shift();
  skipForOverlap(draft, first, first.owed);
}

/** Under `replace`, a waiting trigger has the live runs cancelled, except those that a backfill excuses. */
export function markReplaced(draft: Draft): void {
  const { queue, live } = draft.state;
  const [waiting] = queue;
  if (!waiting) return;
  for (const run of live.filter((run) => !isExcused(draft, run, waiting))) {
    run.replaced = true;
    // Runs that always outlast the interval would otherwise hand the delay down for ever.
    waiting.heldBack = undefined;
  }
}
