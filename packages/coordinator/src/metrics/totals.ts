import type { Ledger } from '@spotbatch/ledger';
import type { Metrics } from '@spotbatch/runtime/metrics';

const OF_END = ['team', 'task', 'state'] as const;

const TOTALS = {
  jobs_ended_total: { help: 'Jobs that have ended.', labels: OF_END },
  job_last_ended_timestamp_seconds: { help: 'When a job last ended so.', labels: OF_END, merge: 'max' },
  fleet_reclaims_total: { help: 'Workers that left on a notice or a signal, or died.', labels: ['fleet', 'cause'] },
  team_width: { help: "The width that a team's jobs hold.", labels: ['team'] },
  team_width_cap: { help: 'The cap on that width.', labels: ['team'] },
  team_live_jobs: { help: "A team's live jobs.", labels: ['team'] },
  team_live_jobs_cap: { help: 'The cap on those jobs.', labels: ['team'] },
  webhook_pending_events: { help: 'Events that wait for a webhook.', labels: ['webhook'] },
  webhook_failing: { help: "1 if a webhook's latest try failed.", labels: ['webhook'] },
  webhook_events_total: { help: 'Events that were delivered, or dropped.', labels: ['webhook', 'outcome'] },
} as const;

/** Counts that are kept in Redis, so that they outlive any process and every coordinator reports the same. */
export function gatherTotals(metrics: Metrics, ledger: Ledger): void {
  metrics.gather(TOTALS, async (set) => {
    const [tallies, reclaims, teams, webhooks] = await Promise.all([
      ledger.events.tallies(),
      ledger.workers.fleet.reclaims(),
      ledger.teams.list(),
      ledger.events.webhooks.list(),
    ]);
    for (const { type, team, subject, count, latestAt } of tallies) {
      if (!type.startsWith('job.')) continue;
      const labels = { team, task: subject, state: type.slice('job.'.length) };
      set.jobs_ended_total(labels, count);
      set.job_last_ended_timestamp_seconds(labels, latestAt / 1000);
    }
    for (const reclaim of reclaims) set.fleet_reclaims_total(reclaim, reclaim.count);
    for (const { name: team, width, maxWidth, liveJobs, maxLiveJobs } of teams) {
      set.team_width({ team }, width);
      set.team_live_jobs({ team }, liveJobs);
      if (maxWidth !== null) set.team_width_cap({ team }, maxWidth);
      if (maxLiveJobs !== null) set.team_live_jobs_cap({ team }, maxLiveJobs);
    }
    for (const { name: webhook, pending, error, delivered, dropped } of webhooks) {
      set.webhook_pending_events({ webhook }, pending);
      set.webhook_failing({ webhook }, Number(error !== null));
      set.webhook_events_total({ webhook, outcome: 'delivered' }, delivered);
      set.webhook_events_total({ webhook, outcome: 'dropped' }, dropped);
    }
  });
}
