# Coordinators and schedulers read these values from Redis, so all of one kind report the same. Every rule therefore
# takes the max or min over instances, and alerts once however many run.
groups:
  - name: spotbatch-jobs
    rules:
      - alert: SpotbatchJobFailed
        # A counter would miss a task's first failure, as its series begins at 1.
        expr: time() - max by (team, task) (spotbatch_job_last_ended_timestamp_seconds{state="failed"}) < 3600
        labels: { severity: warning }
        annotations:
          summary: A job of {{ $labels.task }} (team {{ $labels.team }}) failed in the last hour.
          remedy: Find it with `spotbatch list --state failed`, mend the cause, then `spotbatch retry` it.

      - alert: SpotbatchWorkWithNoWorker
        expr: |
          max by (team, task) (spotbatch_width_wanted) > 0
            and on (task) max by (task) (spotbatch_task_workers) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Team {{ $labels.team }} has work for {{ $labels.task }}, and no live worker has that task.
          remedy: Start a worker that has the task, or check the task's name.

      - alert: SpotbatchCheckpointsFailing
        expr: max by (team, task) (spotbatch_checkpoint_failing_jobs) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Jobs of {{ $labels.task }} (team {{ $labels.team }}) cannot save checkpoints.
          remedy: A reclaim now loses their work. `spotbatch status` shows the store's error.

  - name: spotbatch-schedules
    rules:
      - alert: SpotbatchDurationNearsInterval
        expr: max by (team, schedule) (spotbatch_schedule_duration_ratio) >= 0.8
        labels: { severity: warning }
        annotations:
          summary: A run of {{ $labels.schedule }} (team {{ $labels.team }}) takes {{ $value | humanizePercentage }} of its interval.
          remedy: Raise the job's width, or lengthen the interval, before runs collide.

      - alert: SpotbatchOpenGap
        expr: |
          max by (team, schedule) (spotbatch_schedule_open_gaps) > 0
            unless max by (team, schedule) (spotbatch_schedule_paused) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Schedule {{ $labels.schedule }} (team {{ $labels.team }}) has periods that no run has covered.
          remedy: Backfill them, or dismiss them.

      - alert: SpotbatchTriggerOverdue
        expr: max by (team, schedule) (spotbatch_schedule_overdue_seconds) >= 60
        labels: { severity: critical }
        annotations:
          summary: A trigger of {{ $labels.schedule }} (team {{ $labels.team }}) is overdue by {{ $value | humanizeDuration }}.
          remedy: Check that a scheduler runs and reaches Redis.

  - name: spotbatch-services
    rules:
      # The other rules fall silent with the service that reports their values, so these two stand behind them.
      - alert: SpotbatchNoCoordinator
        expr: absent(spotbatch_ready{service="coordinator"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No coordinator is ready.
          remedy: Nothing is submitted or reaped. /readyz names the check that fails.

      - alert: SpotbatchNoScheduler
        expr: absent(spotbatch_ready{service="scheduler"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No scheduler is ready.
          remedy: No trigger fires. Take this rule out if you have no schedules.

      - alert: SpotbatchWebhookFailing
        expr: max by (webhook) (spotbatch_webhook_failing) == 1 and max by (webhook) (spotbatch_webhook_pending_events) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The webhook {{ $labels.webhook }} takes no events.
          remedy: Its error is in `spotbatch webhook list`.
