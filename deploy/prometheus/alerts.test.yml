# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a task's first failure alerts once, for an hour, and a finished job does not
    interval: 1m
    input_series:
      - series: spotbatch_job_last_ended_timestamp_seconds{team="pay", task="close", state="failed", instance="a"}
        values: _x10 600x80
      - series: spotbatch_job_last_ended_timestamp_seconds{team="pay", task="close", state="failed", instance="b"}
        values: _x10 600x80
      - series: spotbatch_job_last_ended_timestamp_seconds{team="pay", task="open", state="finished"}
        values: 0+60x90
    alert_rule_test:
      - { eval_time: 9m, alertname: SpotbatchJobFailed }
      - eval_time: 11m
        alertname: SpotbatchJobFailed
        exp_alerts:
          - exp_labels: { team: pay, task: close, severity: warning }
            exp_annotations:
              summary: A job of close (team pay) failed in the last hour.
              remedy: Find it with `spotbatch list --state failed`, mend the cause, then `spotbatch retry` it.
      - { eval_time: 71m, alertname: SpotbatchJobFailed }

  - name: work with no worker alerts once it has lasted, and a paused or served job does not
    interval: 1m
    input_series:
      - { series: 'spotbatch_width_wanted{team="pay", task="close"}', values: 4x20 }
      - { series: 'spotbatch_task_workers{task="close"}', values: 0x9 1x10 }
      - { series: 'spotbatch_width_wanted{team="pay", task="paused"}', values: 0x20 }
      - { series: 'spotbatch_task_workers{task="paused"}', values: 0x20 }
      - { series: 'spotbatch_width_wanted{team="pay", task="served"}', values: 900x20 }
      - { series: 'spotbatch_task_workers{task="served"}', values: 1x20 }
    alert_rule_test:
      - { eval_time: 4m, alertname: SpotbatchWorkWithNoWorker }
      - eval_time: 6m
        alertname: SpotbatchWorkWithNoWorker
        exp_alerts:
          - exp_labels: { team: pay, task: close, severity: critical }
            exp_annotations:
              summary: Team pay has work for close, and no live worker has that task.
              remedy: Start a worker that has the task, or check the task's name.
      - { eval_time: 11m, alertname: SpotbatchWorkWithNoWorker }

  - name: saves that go on failing alert, and one that fails now and then does not
    interval: 1m
    input_series:
      - { series: 'spotbatch_checkpoint_failing_jobs{team="ml", task="train"}', values: 1x10 }
      - { series: 'spotbatch_checkpoint_failing_jobs{team="ml", task="flaky"}', values: 1 1 0 1 1 0 1 1 0 1 }
    alert_rule_test:
      - eval_time: 7m
        alertname: SpotbatchCheckpointsFailing
        exp_alerts:
          - exp_labels: { team: ml, task: train, severity: critical }
            exp_annotations:
              summary: Jobs of train (team ml) cannot save checkpoints.
              remedy: A reclaim now loses their work. `spotbatch status` shows the store's error.

  - name: a duration alerts from four fifths of the interval
    interval: 1m
    input_series:
      - { series: 'spotbatch_schedule_duration_ratio{team="pay", schedule="nightly"}', values: 0.79 0.85 }
    alert_rule_test:
      - { eval_time: 0m, alertname: SpotbatchDurationNearsInterval }
      - eval_time: 1m
        alertname: SpotbatchDurationNearsInterval
        exp_alerts:
          - exp_labels: { team: pay, schedule: nightly, severity: warning }
            exp_annotations:
              summary: A run of nightly (team pay) takes 85% of its interval.
              remedy: Raise the job's width, or lengthen the interval, before runs collide.

  - name: a gap alerts until it is closed, but not while its schedule is paused
    interval: 1m
    input_series:
      - { series: 'spotbatch_schedule_open_gaps{team="pay", schedule="nightly"}', values: 2x9 0x5 }
      - { series: 'spotbatch_schedule_paused{team="pay", schedule="nightly"}', values: 0x15 }
      - { series: 'spotbatch_schedule_open_gaps{team="pay", schedule="resting"}', values: 1x15 }
      - { series: 'spotbatch_schedule_paused{team="pay", schedule="resting"}', values: 1x15 }
    alert_rule_test:
      - eval_time: 6m
        alertname: SpotbatchOpenGap
        exp_alerts:
          - exp_labels: { team: pay, schedule: nightly, severity: warning }
            exp_annotations:
              summary: Schedule nightly (team pay) has periods that no run has covered.
              remedy: Backfill them, or dismiss them.
      - { eval_time: 11m, alertname: SpotbatchOpenGap }

  - name: a trigger alerts when it is a minute late
    interval: 1m
    input_series:
      - { series: 'spotbatch_schedule_overdue_seconds{team="pay", schedule="nightly"}', values: 30 90 }
    alert_rule_test:
      - { eval_time: 0m, alertname: SpotbatchTriggerOverdue }
      - eval_time: 1m
        alertname: SpotbatchTriggerOverdue
        exp_alerts:
          - exp_labels: { team: pay, schedule: nightly, severity: critical }
            exp_annotations:
              summary: A trigger of nightly (team pay) is overdue by 1m 30s.
              remedy: Check that a scheduler runs and reaches Redis.

  - name: a service alerts when its last instance is unready or gone
    interval: 1m
    input_series:
      - { series: 'spotbatch_ready{service="coordinator", instance="a"}', values: 0x20 }
      - { series: 'spotbatch_ready{service="coordinator", instance="b"}', values: 1x9 0x10 }
      - { series: 'spotbatch_ready{service="scheduler"}', values: 1x9 stale }
    alert_rule_test:
      - { eval_time: 9m, alertname: SpotbatchNoCoordinator }
      - { eval_time: 9m, alertname: SpotbatchNoScheduler }
      - eval_time: 13m
        alertname: SpotbatchNoCoordinator
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No coordinator is ready.
              remedy: Nothing is submitted or reaped. /readyz names the check that fails.
      - eval_time: 13m
        alertname: SpotbatchNoScheduler
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No scheduler is ready.
              remedy: No trigger fires. Take this rule out if you have no schedules.

  - name: a webhook alerts while events wait for it in vain
    interval: 1m
    input_series:
      - { series: 'spotbatch_webhook_failing{webhook="chat"}', values: 1x40 }
      - { series: 'spotbatch_webhook_pending_events{webhook="chat"}', values: 3x40 }
      - { series: 'spotbatch_webhook_failing{webhook="busy"}', values: 0x40 }
      - { series: 'spotbatch_webhook_pending_events{webhook="busy"}', values: 3x40 }
    alert_rule_test:
      - { eval_time: 20m, alertname: SpotbatchWebhookFailing }
      - eval_time: 31m
        alertname: SpotbatchWebhookFailing
        exp_alerts:
          - exp_labels: { webhook: chat, severity: warning }
            exp_annotations:
              summary: The webhook chat takes no events.
              remedy: Its error is in `spotbatch webhook list`.
