# Alert rules for Prometheus. List the file in `rule_files`, or use it as a PrometheusRule's spec.
# Replicas share a Redis and so a fault: `without (instance, pod)` makes one alert of theirs.
groups:
  - name: rapsheet.serving
    rules:
      - alert: RapsheetAbsent
        expr: absent(rapsheet_redis_up)  # which every server has, and a lone archiver has not
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No rapsheet server can be scraped.
          description: Check the servers, and that Prometheus scrapes /metrics on their HTTP port.

      - alert: RapsheetReplicaDown
        expr: up == 0 and on (job, instance) last_over_time(rapsheet_build_info[1d])
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The replica {{ $labels.instance }} does not answer.
          description: Other replicas serve its games. Its last log line says why it stopped.

      - alert: RapsheetCallsFailing
        expr: |
          sum without (instance, pod, method, code) (rate(rapsheet_calls_total{code=~"INTERNAL|UNAVAILABLE"}[5m]))
            / sum without (instance, pod, method, code) (rate(rapsheet_calls_total[5m])) > 0.05
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls fail through the server's fault."
          description: The log has each call's reason and cause.

      - alert: RapsheetMovesSlow
        expr: |
          histogram_quantile(0.99,
            sum without (instance, pod, method) (rate(rapsheet_call_seconds_bucket{method=~"SubmitMove|Play.move"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One move in a hundred takes {{ $value | humanizeDuration }} or more.
          description: Add replicas if they are short of CPU. Otherwise look at Redis and its disk.

  - name: rapsheet.store
    rules:
      - alert: RapsheetRedisDown
        expr: min without (instance, pod) (rapsheet_redis_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A server cannot use Redis.
          description: Its log names the cause. It resumes by itself when Redis is back.

      - alert: RapsheetWritesPaused
        expr: max without (instance, pod) (rapsheet_writes_paused) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Writes wait for a replica of Redis, or for a recovery.
          description: The log names the cause. Bring the replica back.

      - alert: RapsheetRedisMemoryHigh
        expr: max without (instance, pod) (rapsheet_redis_memory_ratio) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Redis uses {{ $value | humanizePercentage }} of its memory.
          description: New games are refused above --memory-watermark. Raise maxmemory, or set --archive.

      - alert: RapsheetRedisFull
        expr: max without (instance, pod) (rapsheet_redis_memory_ratio) > 0.9
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Redis is past the default --memory-watermark, so new games are refused.
          description: Running games go on until it is full. Raise maxmemory, or set --archive.

      - alert: RapsheetDiskFilling
        expr: rapsheet_disk_used_ratio > 0.85
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The disk of the embedded Redis is {{ $value | humanizePercentage }} full.
          description: New games are refused shortly before it is full. Make room in --data-dir.

      - alert: RapsheetRedisEvicting
        expr: max without (instance, pod) (rapsheet_redis_evicting) == 1
        labels: {severity: critical}
        annotations:
          summary: Redis may evict whole games.
          description: Set maxmemory-policy to noeviction.

      - alert: RapsheetHistoryLost
        expr: sum without (instance, pod) (increase(rapsheet_lost_history_total[1h])) > 0
        labels: {severity: critical}
        annotations:
          summary: Redis has lost writes that it had acknowledged.
          description: The log names the games. Void any whose ending was lost, as its seed is known.

      - alert: RapsheetFeedDamaged
        expr: sum without (instance, pod) (increase(rapsheet_damaged_feed_reads_total[15m])) > 0
        labels: {severity: critical}
        annotations:
          summary: A feed entry is unreadable, so queries stand still.
          description: Play goes on. Stop the servers and run `rapsheet reindex`.

  - name: rapsheet.background
    rules:
      - alert: RapsheetJobFailing
        expr: sum without (instance, pod) (increase(rapsheet_job_failures_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: The background job "{{ $labels.name }}" has failed.
          description: The log names the cause. It is tried again, and the other jobs go on.

      - alert: RapsheetTimersFailing
        expr: sum without (instance, pod) (increase(rapsheet_timer_failures_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A bot's turn or a timeout has failed.
          description: The log names the game. It is tried again, less and less often.

      - alert: RapsheetTimersLate
        expr: |
          histogram_quantile(0.9, sum without (instance, pod) (rate(rapsheet_timer_lag_seconds_bucket[5m]))) > 2.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Bots and timeouts run {{ $value | humanizeDuration }} late.
          description: Add replicas if they are short of CPU.

      - alert: RapsheetBotsFailing
        expr: sum without (instance, pod) (increase(rapsheet_bot_failures_total[15m])) > 10
        labels: {severity: warning}
        annotations:
          summary: Bots raise errors or pass --bot-timeout, and get default moves.
          description: The log names the bot and its error.

      - alert: RapsheetProjectionHalted
        expr: max without (instance, pod) (rapsheet_projection_halted) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The read model {{ $labels.projection }} has halted.
          description: Run `rapsheet projections status`.

      - alert: RapsheetProjectionBehind
        expr: max without (instance, pod) (rapsheet_projection_lag_seconds) > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The read model {{ $labels.projection }} is {{ $value | humanizeDuration }} behind.
          description: Check that some server runs the projections, and has CPU to spare.

      - alert: RapsheetWebhooksBehind
        expr: max without (instance, pod) (rapsheet_webhook_lag_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Webhooks are {{ $value | humanizeDuration }} behind.
          description: Check the receiver. They are tried again until --webhook-retry-for has passed.

      - alert: RapsheetWebhooksGivenUp
        expr: sum without (instance, pod) (increase(rapsheet_webhooks_given_up_total[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A webhook was given up on.
          description: Run `rapsheet webhooks failed`.

  - name: rapsheet.archive
    rules:
      - alert: RapsheetArchiveUnavailable
        expr: max without (instance, pod) (rapsheet_archive_unavailable) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The archive does not answer, so archived games cannot be read.
          description: Play goes on, and finished games stay in Redis. The log names the cause.

      - alert: RapsheetArchiveDamaged
        expr: sum without (instance, pod) (increase(rapsheet_archive_damaged_reads_total[1h])) > 0
        labels: {severity: critical}
        annotations:
          summary: An object of the archive is missing or changed.
          description: Restore it from a backup. `rapsheet audit` names the games.

      - alert: RapsheetArchiveFailing
        expr: sum without (instance, pod) (increase(rapsheet_archive_failures_total[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A game or a feed could not be archived, and stays in Redis.
          description: The log names it, and the cause.

      - alert: RapsheetArchiveBehind
        expr: max without (instance, pod) (rapsheet_archive_lag_seconds) > 3600
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The archiver is {{ $value | humanizeDuration }} behind.
          description: Run `rapsheet archive status`. `rapsheet archive run` works off a backlog.

  - name: rapsheet-ledger
    rules:
      - alert: RapsheetLedgerHalted
        expr: max without (instance, pod) (rapsheet_ledger_halted) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The ledger is not being signed, so new games have no proof.
          description: Play goes on. Run `rapsheet ledger status`, which names the cause.

      - alert: RapsheetLedgerFailing
        expr: sum without (instance, pod) (increase(rapsheet_ledger_failures_total[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A finished game could not be entered in the ledger.
          description: The log names the game or the feed. Mend it, and run `rapsheet ledger rescan`.
