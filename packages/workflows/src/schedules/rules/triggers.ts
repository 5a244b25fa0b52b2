import { timetableOf } from '@spotbatch/calendar';
import type { Trigger } from '@spotbatch/ledger';
import { formatDuration } from '@spotbatch/protocol/duration';
import type { Draft } from './draft.ts';
import { canStart, holdOrSkip, markReplaced, skipUnlessDelayedByBackfill, startRun } from './overlap.ts';
import { END_OF_TIME, isPaused, nextTrigger } from './timeline.ts';

/** The most triggers, or ranges of them, in one commit. */
const MOST_STEPS = 200;
const PAUSED = 'The schedule was paused.';

/** Accounts for every trigger from `first` up to `upTo` at once, however many they are. */
function skipAllUpTo(draft: Draft, first: Trigger, upTo: number, cause: 'missed' | 'paused'): void {
  const { previous, count } = timetableOf(first.grid.timing);
  const more = count(first.end, upTo);
  const end = more > 0 ? previous(upTo + 1) : first.end;
  const last = { start: more > 0 ? previous(end) : first.start, end };
  const missed = `No scheduler came within the catch-up window of ${formatDuration(draft.state.rules.catchUpWindowMs)}.`;
  draft.skipRange(first, last, 1 + more, cause, cause === 'paused' ? PAUSED : missed);
}

/** The first trigger that has no record, if its time has come. */
export function dueTrigger({ state, now }: Draft): ReturnType<typeof nextTrigger> {
  const next = nextTrigger(state);
  return next && next.trigger.end + state.delayMs <= now ? next : undefined;
}

/** Gives due triggers their records, oldest first, and starts at most one run. `oldestGap` is as for `startRun`. */
export function takeTriggers(draft: Draft, oldestGap = END_OF_TIME): void {
  const { state, now } = draft;
  const { queue, rules } = state;
  const [paused, isReplacing] = [isPaused(state), rules.overlap === 'replace'];
  const isPaced = () => now < state.pacedUntil;
  const startQueued = () => {
    const first = !paused && canStart(state, queue[0]) && !isPaced() && queue.shift();
    if (first) startRun(draft, first, oldestGap);
  };
  if (paused) for (const waiting of queue.splice(0, MOST_STEPS)) draft.skip(waiting, waiting.owed, 'paused', PAUSED);
  if (!isReplacing) startQueued();
  skipUnlessDelayedByBackfill(draft);

  let due = dueTrigger(draft);
  for (let steps = 0; due && steps < MOST_STEPS; steps++, due = dueTrigger(draft)) {
    const { trigger, until } = due;
    const lastDue = now - state.delayMs;
    const lastMissed = lastDue - rules.catchUpWindowMs - 1;
    if (due.paused) skipAllUpTo(draft, trigger, Math.min(until, lastDue), 'paused');
    else if (trigger.end <= lastMissed) skipAllUpTo(draft, trigger, Math.min(until, lastMissed), 'missed');
    else if (paused) skipAllUpTo(draft, trigger, Math.min(until, lastDue), 'paused');
    // A late trigger gives the run before it a moment to end, before the overlap rule is applied.
    else if (isPaced() && !isReplacing) break;
    else if (isReplacing || !canStart(state, trigger)) holdOrSkip(draft, trigger, draft.pass(trigger));
    else {
      draft.noteQueued(trigger);
      startRun(draft, { ...trigger, owed: draft.pass(trigger) }, oldestGap);
    }
  }
  draft.dropSpentEras();
  if (!isReplacing || due || paused) return;
  markReplaced(draft);
  startQueued();
}
