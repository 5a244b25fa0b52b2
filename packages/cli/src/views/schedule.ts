import { formatDuration } from '@spotbatch/protocol/duration';
import type { BackfillPlan, BackfillStatus, Gap, ScheduleStatus, TriggerRecord } from '@spotbatch/sdk';
import { oneLine } from '../terminal/printable.ts';
import { table } from '../terminal/table.ts';
import { count, facts, indent, plural, timeBetween } from './wording.ts';

const MOST_SHOWN = 20;

/** Triggers are whole seconds. */
const short = (instant: string): string => instant.replace('.000Z', 'Z');
const range = ({ start, end }: { start: string; end: string }): string => `${short(start)} to ${short(end)}`;

const timingOf = ({ cron, everyMs, timezone }: ScheduleStatus): string =>
  cron === null ? `every ${formatDuration(everyMs ?? 0)}` : `${cron} (${timezone})`;

const percent = (ratio: number): string => `${Math.round(ratio * 100)}%`;

export function summarizeSchedule(schedule: ScheduleStatus): string {
  const next = schedule.state === 'active' && schedule.nextAt ? `, next at ${short(schedule.nextAt)}` : '';
  const gaps = schedule.openGaps > 0 ? `, ${plural(schedule.openGaps, 'open gap')}` : '';
  return `${schedule.name} is ${schedule.state}: ${timingOf(schedule)}${next}${gaps}.`;
}

export function describeBackfill({ state, total, finished, failed, waiting }: BackfillStatus): string {
  const counts = `${state}, ${count(finished)} of ${plural(total, 'period')} finished`;
  return `${counts}${failed > 0 ? `, ${count(failed)} failed` : ''}${waiting ? `. Waiting: ${waiting}` : ''}`;
}

function describeDuration({ lastMs, intervalMs, growthMsPerDay }: ScheduleStatus['duration']): string | undefined {
  if (lastMs === null) return undefined;
  const growth = growthMsPerDay ? `, growing by ${formatDuration(growthMsPerDay)} a day` : '';
  return `${formatDuration(lastMs)}, ${percent(lastMs / intervalMs)} of ${formatDuration(intervalMs)}${growth}`;
}

export function describeSchedule(schedule: ScheduleStatus): string {
  const { name, triggers, maxLive, maxQueued, nextAt } = schedule;
  const bound = (maxLive && `, at most ${maxLive} live`) || (maxQueued && `, at most ${maxQueued} waiting`) || '';
  const live = schedule.live
    .slice(0, MOST_SHOWN)
    .map((run) => `${run.jobId} (${run.kind}, ${timeBetween(run.createdAt)})`);
  const overview = facts({
    Paused: schedule.message,
    Task: schedule.task,
    When: timingOf(schedule),
    From: schedule.startAt && short(schedule.startAt),
    Until: schedule.endAt && short(schedule.endAt),
    Jitter: schedule.jitterMs > 0 && `up to ${formatDuration(schedule.jitterMs)}`,
    Next:
      nextAt &&
      `${short(nextAt)}${schedule.overdueMs > 0 ? '' : ` (in ${timeBetween(new Date().toISOString(), nextAt)})`}`,
    Overlap: `${schedule.overlap}${bound}`,
    Reason: schedule.reason && oneLine(schedule.reason),
    'Catch-up': formatDuration(schedule.catchUpWindowMs),
    Live: [...live, ...(schedule.live.length > MOST_SHOWN ? ['…'] : [])].join('\n'),
    Queued: schedule.queued > 0 && count(schedule.queued),
    Triggers: `${count(triggers.started)} started, ${count(triggers.skipped)} skipped, ${count(triggers.missed)} missed`,
    Failing: schedule.failuresInARow > 0 && `${plural(schedule.failuresInARow, 'run')} in a row`,
    'Last run': describeDuration(schedule.duration),
    Gaps:
      schedule.openGaps > 0 &&
      `${count(schedule.openGaps)} open${schedule.gaps === 'cover' ? ', for the next run to cover' : ''}: spotbatch schedule gaps ${name}`,
    Backfill: schedule.backfill && describeBackfill(schedule.backfill),
  });
  const warnings = schedule.warnings.length > 0 ? `\n\nWarnings\n${indent(schedule.warnings.join('\n'))}` : '';
  return `Schedule ${name}: ${schedule.state}\n${overview}${warnings}`;
}

export async function describeSchedules(schedules: ScheduleStatus[]): Promise<string> {
  if (schedules.length === 0) return 'No schedules.';
  const hasTeams = schedules.some(({ team }) => team !== schedules[0]?.team);
  return table(schedules, {
    ...(hasTeams && { TEAM: (one: ScheduleStatus) => one.team }),
    NAME: (one) => one.name,
    STATE: (one) => one.state,
    WHEN: timingOf,
    OVERLAP: (one) => one.overlap,
    NEXT: (one) => short(one.nextAt ?? ''),
    LIVE: (one) => one.live.length,
    GAPS: (one) => one.openGaps,
    'OF INTERVAL': ({ duration }) => (duration.ratio === null ? '' : percent(duration.ratio)),
    NOTE: (one) => one.message ?? one.warnings[0] ?? '',
  });
}

export async function describeTriggers(records: TriggerRecord[]): Promise<string> {
  if (records.length === 0) return 'No triggers yet.';
  return table(records, {
    TIME: (record) => short(record.time),
    OUTCOME: (record) => record.outcome,
    JOB: (record) => record.jobId ?? '',
    RUN: (record) => record.run ?? '',
    TOOK: ({ durationMs }) => (durationMs === null ? '' : formatDuration(durationMs)),
    NOTE: (record) =>
      `${record.count > 1 ? `${plural(record.count, 'trigger')}, up to ${short(record.period.end)}. ` : ''}${record.message ?? ''}`,
  });
}

export async function describeGaps(gaps: Gap[]): Promise<string> {
  if (gaps.length === 0) return 'No gaps.';
  return table(gaps, {
    FROM: (gap) => short(gap.start),
    TO: (gap) => short(gap.end),
    PERIODS: (gap) => gap.periods,
    CAUSE: (gap) => gap.cause,
    JOB: (gap) => gap.jobId ?? '',
    NOTE: (gap) => (gap.coveredBy ? `${gap.coveredBy} is running for it` : ''),
  });
}

export function describeBackfillPlan({ total, periods, started }: BackfillPlan): string {
  if (total === 0) return 'There is no period to run.';
  const lines = periods.slice(0, MOST_SHOWN).map(range);
  if (total > lines.length) lines.push(`and ${count(total - lines.length)} more`);
  return `${started ? 'Backfilling' : 'It would run'} ${plural(total, 'period')}:\n${indent(lines.join('\n'))}`;
}
