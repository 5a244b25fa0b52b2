// The overlap rule: which runs of a schedule may be live together, and what becomes of a trigger that must wait.
import type { Span } from '@spotbatch/calendar';
import type { Rules, Run, ScheduleState, Trigger } from '@spotbatch/ledger';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Draft } from './draft.ts';
import { runId, sharedName } from './run-names.ts';

const PACE_MS = 1000;

const mostLive = ({ overlap, maxLive }: Rules): number => (overlap === 'allow' ? (maxLive ?? LIMITS.scheduleRuns) : 1);

/** A live run that works on some of `period`. `allow` presumes separate data, so only a trigger may start beside it. */
export const findRunOnPeriod = (live: Run[], { start, end }: Span): Run | undefined =>
  live.find(({ period }) => period.start < end && period.end > start);

/** A backfill's run on some of `period`. It is the only run that a trigger waits for under `allow`. */
const findBackfillRunOnPeriod = (live: Run[], period: Span): Run | undefined =>
  findRunOnPeriod(
    live.filter(({ kind }) => kind === 'backfill'),
    period,
  );

export const hasRoom = ({ live, rules }: ScheduleState): boolean => live.length < mostLive(rules);

export const canStart = (state: ScheduleState, trigger: Span | undefined): boolean =>
  trigger !== undefined && hasRoom(state) && !findBackfillRunOnPeriod(state.live, trigger);

/** Refuses a run of `period` that someone asks for, where the live runs leave no room for it. */
export function requireRoom({ ref, state }: Draft, period: Span): void {
  const { live, rules } = state;
  const isFull = !hasRoom(state);
  const obstacle = isFull ? live[0] : findRunOnPeriod(live, period);
  if (!obstacle) return;
  const rule =
    rules.overlap === 'allow' ? `it allows ${mostLive(rules)} at once` : `its overlap rule is ${rules.overlap}`;
  const why = isFull ? `and ${rule}` : 'which is working on the same period';
  const message = `Schedule "${ref.name}" has the live run "${obstacle.id}", ${why}. Wait for that run to end, or cancel it.`;
  throw new SpotbatchError('exclusive_held', message);
}

/** The exclusive names that keep a schedule's runs apart, however they were started. */
export const exclusiveNamesOf = (schedule: string, { overlap }: Rules): string[] =>
  overlap === 'allow' ? [] : [sharedName(schedule)];

/** Whether a live run keeps another from starting: a trigger's, or with `isByHand`, one that someone has asked for. */
export function isInTheWay(state: ScheduleState, run: Run, isByHand: boolean): boolean {
  const [waiting] = state.queue;
  if (!hasRoom(state) || (waiting && run === findBackfillRunOnPeriod(state.live, waiting))) return true;
  return isByHand && run.period.end >= (state.last?.end ?? 0);
}

/** The wait between two late runs. A schedule would never catch up unless this were well below its interval. */
const paceOf = ({ intervalMs }: ScheduleState): number => Math.min(PACE_MS, intervalMs / 4);

/** Starts a trigger's run. Under `gaps: cover` its period reaches back to `oldestGap`, where the oldest gap began when the draft was read. */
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
 * Whether a run may be in a trigger's way only because of a backfill, which must never cost a trigger. That
 * holds for the backfill's own run. It also holds for a run that the backfill held back, until that run has had the time
 * that it would have had before this trigger, had it started on time.
 */
function isDueToBackfill({ now, state }: Draft, run: Run, trigger: Trigger): boolean {
  if (run.kind === 'backfill') return true;
  // Under queue no trigger is lost by waiting, and an exemption would lift `maxQueued` for as long as runs are behind.
  if (!run.trigger?.heldBack || state.rules.overlap === 'queue') return false;
  return now - run.createdAt < trigger.end - run.trigger.end;
}

const findRunDueToBackfill = (draft: Draft, trigger: Trigger) =>
  draft.state.live.find((run) => isDueToBackfill(draft, run, trigger));

function skipForOverlap(draft: Draft, trigger: Trigger, owed: Span[]): void {
  const { live } = draft.state;
  const why = live.length > 1 ? `${live.length} runs were still live.` : `Run "${live[0]?.id}" was still live.`;
  draft.skip(trigger, owed, 'overlap', why);
}

const skipsOverlaps = ({ rules }: ScheduleState): boolean => rules.overlap === 'skip' || rules.overlap === 'allow';

/** Applies the overlap rule to a trigger that cannot start now. */
export function holdOrSkip(draft: Draft, trigger: Trigger, owed: Span[]): void {
  const { live, queue, rules } = draft.state;
  const delaying = findRunDueToBackfill(draft, trigger);
  if (rules.overlap === 'replace') {
    for (const older of queue.splice(0)) draft.skip(older, older.owed, 'replaced', 'A later trigger replaced it.');
  } else if (skipsOverlaps(draft.state) && !delaying) {
    skipForOverlap(draft, trigger, owed);
    return;
  }
  const counted = queue.filter(({ heldBack }) => !heldBack).length;
  if (queue.length >= LIMITS.scheduleRuns || (!delaying && counted >= (rules.maxQueued ?? LIMITS.scheduleRuns))) {
    draft.skip(trigger, owed, 'queue_full', `The queue was full, at ${queue.length}.`);
    return;
  }
  queue.push({ ...trigger, owed, heldBack: delaying && true });
  const obstacle = findBackfillRunOnPeriod(live, trigger) ?? delaying ?? live[0];
  draft.noteQueued(trigger, obstacle ? `Waiting for run "${obstacle.id}" to end.` : null);
}

/** Skips a trigger that was held back, once it is clear that it would have met a live run with no backfill too. */
export function skipUnlessDelayedByBackfill(draft: Draft): void {
  const { state } = draft;
  const [first] = state.queue;
  if (!first?.heldBack || !skipsOverlaps(state) || hasRoom(state) || findRunDueToBackfill(draft, first)) return;
  state.queue.shift();
  skipForOverlap(draft, first, first.owed);
}

/** Under `replace`, a waiting trigger has the live runs cancelled, except those that are in its way only because of a backfill. */
export function markReplaced(draft: Draft): void {
  const { queue, live } = draft.state;
  const [waiting] = queue;
  if (!waiting) return;
  for (const run of live.filter((run) => !isDueToBackfill(draft, run, waiting))) {
    run.replaced = true;
    // Runs that always outlast the interval would otherwise hand the delay down for ever.
    waiting.heldBack = undefined;
  }
}
