# For `promtool test rules`: each alert fires for the sick account, pool or instance, once, and not for the sound one.
rule_files: [../../../../examples/prometheus/alerts.yaml]

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="muster", instance="sick"}', values: 0x60}
      - {series: 'up{job="muster", instance="sound"}', values: 1x60}
      - {series: 'muster_working{instance="sick"}', values: 0x60}
      - {series: 'muster_working{instance="sound"}', values: 1x58 0 0}
      - {series: 'muster_consumer_lag_records{instance="sound"}', values: 20x60}
      - {series: 'muster_outbox_lag_records{instance="sick"}', values: 5000x60}
      - {series: 'muster_overdue_steps{instance="a", account="sick", waits_for="classifier-service"}', values: 3x60}
      - {series: 'muster_overdue_steps{instance="b", account="sick", waits_for="classifier-service"}', values: 3x60}
      - {series: 'muster_overdue_steps{instance="a", account="sound", waits_for="classifier-service"}', values: 0x60}
      - {series: 'muster_account_failing{account="sick"}', values: 1x60}
      - {series: 'muster_account_failing{account="sound"}', values: 0x60}
      - {series: 'muster_account_file_broken{account="sick"}', values: 1x60}
      - {series: 'muster_access_file_broken{instance="a"}', values: 1x60}
      - {series: 'muster_notify_file_broken{instance="a"}', values: 1x60}
      - {series: 'muster_notice_deliveries_total{instance="a", result="failed"}', values: 0+1x60}
      - {series: 'muster_hold_age_seconds{account="sick", kind="quota"}', values: 600+60x59 0}
      - {series: 'muster_hold_age_seconds{account="sound", kind="paused"}', values: 600+60x60}
      - {series: 'muster_machines{account="sick", phase="failed"}', values: 2x60}
      - {series: 'muster_machines{account="sound", phase="provisioned"}', values: 2x60}
      - {series: 'muster_warned_machines{account="sick", kind="not-running"}', values: 1x60}
      - {series: 'muster_warned_machines{account="sick", kind="not-updated"}', values: 1x60}
      - {series: 'muster_warned_machines{account="sick", kind="not-ready"}', values: 1x60}
      - {series: 'muster_warned_machines{account="sick", kind="not-stopped"}', values: 1x60}
      - {series: 'muster_stuck_volumes{account="sick"}', values: 1x59 0}
      - {series: 'muster_stuck_volumes{account="sound"}', values: 0x50 1x9}
      - {series: 'muster_warned_machines{account="sound", kind="outdated"}', values: 1x60}
      - {series: 'muster_errors_total{account="sick", category="unknown"}', values: 0x30 1x29}
      - {series: 'muster_errors_total{account="sound", category="unknown"}', values: 7x60}
      - {series: 'muster_cloud_calls_seconds_count{account="sick", result="no-answer"}', values: 0+5x60}
      - {series: 'muster_cloud_calls_seconds_count{account="sick", result="ok"}', values: 0+5x60}
      - {series: 'muster_cloud_calls_seconds_count{account="sound", result="refused"}', values: 0+5x60}
      - {series: 'muster_account_strays{account="sick"}', values: 1x60}
      - {series: 'muster_pool_state{instance="a", state="braked", fleet="shop", pool="sick"}', values: 1x60}
      - {series: 'muster_pool_state{instance="b", state="braked", fleet="shop", pool="sick"}', values: 1x60}
      - {series: 'muster_pool_state{state="rolling", fleet="shop", pool="sound"}', values: 1x60}
      - {series: 'muster_pool_state{state="destroying", fleet="shop", pool="going"}', values: 1x60}
      - {series: 'muster_pool_wanted_members{fleet="shop", pool="sick"}', values: 6x60}
      - {series: 'muster_pool_available_members{fleet="shop", pool="sick"}', values: 5x60}
      - {series: 'muster_pool_wanted_members{fleet="shop", pool="sound"}', values: 6x60}
      - {series: 'muster_pool_available_members{fleet="shop", pool="sound"}', values: 7x40 5x19}
      - {series: 'muster_pool_wanted_members{fleet="shop", pool="going"}', values: 6x60}
      - {series: 'muster_pool_available_members{fleet="shop", pool="going"}', values: 0x60}
    promql_expr_test:
      - expr: count by (alertname, account, instance, pool) (ALERTS{alertstate="firing"})
        eval_time: 60m
        exp_samples:
          - {labels: '{alertname="MusterServiceDown", instance="sick"}', value: 1}
          - {labels: '{alertname="MusterServiceNotWorking", instance="sick"}', value: 1}
          - {labels: '{alertname="MusterFallingBehind", instance="sick"}', value: 1}
          - {labels: '{alertname="MusterStepsOverdue", account="sick"}', value: 1}
          - {labels: '{alertname="MusterAccountFailing", account="sick"}', value: 1}
          - {labels: '{alertname="MusterAccountsFileBroken"}', value: 1}
          - {labels: '{alertname="MusterAccessFileBroken"}', value: 1}
          - {labels: '{alertname="MusterNotifyFileBroken"}', value: 1}
          - {labels: '{alertname="MusterNoticesFailing"}', value: 1}
          - {labels: '{alertname="MusterLongHold", account="sick"}', value: 1}
          - {labels: '{alertname="MusterMachinesFailed", account="sick"}', value: 1}
          - {labels: '{alertname="MusterMachinesNotRunning", account="sick"}', value: 1}
          - {labels: '{alertname="MusterMachinesNotReady", account="sick"}', value: 1}
          - {labels: '{alertname="MusterMachinesNotStopped", account="sick"}', value: 1}
          - {labels: '{alertname="MusterVolumesStuck", account="sick"}', value: 1}
          - {labels: '{alertname="MusterChangesNotMade", account="sick"}', value: 1}
          - {labels: '{alertname="MusterUnknownErrors", account="sick"}', value: 1}
          - {labels: '{alertname="MusterCloudCallsFailing", account="sick"}', value: 1}
          - {labels: '{alertname="MusterStrayInstances", account="sick"}', value: 1}
          - {labels: '{alertname="MusterPoolBraked", pool="sick"}', value: 1}
          - {labels: '{alertname="MusterPoolBelowCount", pool="sick"}', value: 1}
