import type { Ledger } from '@spotbatch/ledger';
import type { Metrics } from '@spotbatch/runtime/metrics';
import { measure } from '@spotbatch/workflows';

const labels = ['team', 'schedule'] as const;

/** All are read from Redis, so every scheduler reports the same values: combine them with `max`, not `sum`. */
const READINGS = {
  schedule_triggers_total: { help: 'Triggers, by what became of them.', labels: [...labels, 'outcome'] },
  schedule_open_gaps: { help: 'Gaps that no run has covered and nobody has dismissed.', labels },
  schedule_overdue_seconds: { help: 'How long the first trigger with no record has been due.', labels, merge: 'max' },
  schedule_interval_seconds: { help: 'The shortest time between two triggers.', labels, merge: 'min' },
  schedule_last_duration_seconds: { help: 'How long the latest run took, quick failures aside.', labels, merge: 'max' },
  schedule_live_duration_seconds: { help: 'The age of the oldest live run.', labels, merge: 'max' },
  schedule_duration_ratio: {
    help: 'The longer of the latest and the live run, divided by the interval. Not where overlap is allow.',
    labels,
    merge: 'max',
  },
  schedule_collides_in_seconds: {
    help: 'The time until runs that keep growing take the whole interval. Not where overlap is allow.',
    labels,
    merge: 'min',
  },
  schedule_live_runs: { help: 'Runs that have not ended.', labels },
  schedule_queued_triggers: { help: 'Triggers that wait for a run to end.', labels },
  schedule_paused: { help: '1 if the schedule is paused.', labels },
  schedule_failures_in_a_row: { help: 'Triggered runs that failed since the last success.', labels, merge: 'max' },
} as const;

export function gatherSchedules(metrics: Metrics, ledger: Ledger): void {
  metrics.gather(READINGS, async (set) => {
    const { now, schedules } = await ledger.schedules.index.summaries();
    for (const summary of schedules) {
      const which = { team: summary.team, schedule: summary.name };
      const { overdueMs, liveMs, ratio, collidesInMs } = measure(summary, now);
      for (const [outcome, count] of Object.entries(summary.triggers)) {
        set.schedule_triggers_total({ ...which, outcome }, count);
      }
      set.schedule_open_gaps(which, summary.openGaps);
      set.schedule_overdue_seconds(which, overdueMs / 1000);
      set.schedule_interval_seconds(which, summary.intervalMs / 1000);
      set.schedule_live_runs(which, summary.live);
      set.schedule_queued_triggers(which, summary.queued);
      set.schedule_paused(which, Number(summary.paused));
      set.schedule_failures_in_a_row(which, summary.failuresInARow);
      if (summary.lastMs !== null) set.schedule_last_duration_seconds(which, summary.lastMs / 1000);
      if (liveMs !== null) set.schedule_live_duration_seconds(which, liveMs / 1000);
      if (summary.mayOverlap) continue;
      if (ratio !== null) set.schedule_duration_ratio(which, ratio);
      if (collidesInMs !== null) set.schedule_collides_in_seconds(which, collidesInMs / 1000);
    }
  });
}
