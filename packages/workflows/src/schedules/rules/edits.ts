// What an owner's requests do to a schedule.
import { createHash } from 'node:crypto';
import { jitterOf, readTiming, type Span, shortestInterval, timetableOf } from '@spotbatch/calendar';
import type { JobTemplate, Rules, ScheduleRef, ScheduleState } from '@spotbatch/ledger';
import type { CheckedSchedule } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { Draft } from './draft.ts';
import { requireRoom } from './overlap.ts';
import { isPaused, latestTrigger, nextTrigger } from './timeline.ts';

const MOST_ERAS = 100;

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

export function rulesOf(spec: CheckedSchedule, job: JobTemplate): Rules {
  return {
    timing: readTiming(spec),
    timezone: spec.timezone ?? 'UTC',
    jitterMs: spec.jitter ?? 0,
    overlap: spec.overlap ?? 'skip',
    reason: spec.reason ?? null,
    maxQueued: spec.overlap === 'queue' ? (spec.maxQueued ?? 10) : null,
    maxLive: spec.maxLive ?? null,
    catchUpWindowMs: spec.catchUpWindow ?? 3_600_000,
    gaps: spec.gaps ?? 'list',
    pauseAfterFailures: spec.pauseAfterFailures ?? null,
    keepHistory: spec.keepHistory ?? 1000,
    task: job.plan.task,
    digest: digestOf(JSON.stringify(job)),
  };
}

const fieldsFromRules = (ref: ScheduleRef, rules: Rules, now: number) => ({
  rules,
  intervalMs: shortestInterval(rules.timing, now),
  delayMs: jitterOf(`${ref.team}/${ref.name}`, rules.jitterMs),
  updatedAt: now,
  wakeAt: now,
});

export function newState(ref: ScheduleRef, rules: Rules, now: number): ScheduleState {
  return {
    ...fieldsFromRules(ref, rules, now),
    eras: [{ timing: rules.timing, since: now, paused: false }],
    last: null,
    range: null,
    queue: [],
    live: [],
    early: [],
    pacedUntil: 0,
    backfill: null,
    triggers: { started: 0, skipped: 0, missed: 0 },
    failuresInARow: 0,
    lastGapAt: 0,
    pausedBecause: null,
    durations: [],
    growth: 0,
    createdAt: now,
  };
}

function beginEra(draft: Draft, change: Parameters<Draft['beginEra']>[0]): void {
  draft.beginEra(change);
  if (draft.state.eras.length <= MOST_ERAS) return;
  const message = `Schedule "${draft.ref.name}" has overdue triggers from ${MOST_ERAS} earlier changes. Start a scheduler first.`;
  throw new SpotbatchError('wrong_state', message);
}

/** Gives the schedule new rules, and returns whether they differ from its old ones. */
export function applyRules(draft: Draft, rules: Rules): boolean {
  const { state } = draft;
  if (JSON.stringify(state.rules) === JSON.stringify(rules)) return false;
  if (JSON.stringify(state.rules.timing) !== JSON.stringify(rules.timing)) beginEra(draft, { timing: rules.timing });
  Object.assign(state, fieldsFromRules(draft.ref, rules, draft.now));
  return true;
}

export function setPaused(draft: Draft, paused: boolean): void {
  const { state } = draft;
  if (isPaused(state) === paused) return;
  beginEra(draft, { paused });
  state.pausedBecause = null;
  if (!paused) state.failuresInARow = 0;
}

/** The period that the latest trigger had, or would have had if the schedule had existed then. */
function latestPeriod({ state, now }: Draft): Span {
  const next = nextTrigger(state)?.trigger;
  if (state.last && !(next && next.end <= now)) return state.last;
  const { timing } = state.rules;
  const { previous } = timetableOf(timing);
  const end = latestTrigger(timing, now);
  return next && next.end <= now && next.end >= end
    ? { start: next.start, end: next.end }
    : { start: previous(end), end };
}

export function startByHand(draft: Draft, id: string): void {
  const period = latestPeriod(draft);
  requireRoom(draft, period);
  draft.start({ id, kind: 'manual', period, owed: [] });
}
