# Every replica of request-service reports the whole fleet, so its gauges are combined with max, and never with sum.
groups:
  - name: muster-services
    rules:
      - alert: MusterServiceDown
        expr: up{job="muster"} == 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses Prometheus's token."

      - alert: MusterServiceNotWorking
        expr: muster_working == 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} cannot read the log or publish to it. Its /q/health/ready says why."

      - alert: MusterFallingBehind
        expr: muster_consumer_lag_records > 1000 or muster_outbox_lag_records > 1000
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.instance }} is {{ $value }} records behind."

      - alert: MusterStepsOverdue
        expr: max by (account, waits_for) (muster_overdue_steps) > 0
        for: 15m
        labels: {severity: page}
        annotations:
          summary: "{{ $value }} machines of {{ $labels.account }} wait for {{ $labels.waits_for }}."

  - name: muster-fleet
    rules:
      - alert: MusterAccountFailing
        expr: max by (account) (muster_account_failing) == 1
        for: 10m
        labels: {severity: page}
        annotations:
          summary: "Account {{ $labels.account }} does not work. `muster accounts` has the cloud's words."

      - alert: MusterAccountsFileBroken
        expr: max(muster_account_file_broken) == 1
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "A provisioner keeps its last good accounts file. `muster accounts` names the mistake."

      - alert: MusterAccessFileBroken
        expr: max(muster_access_file_broken) == 1
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "The access file is not followed, and a restart would let in only the main token. A service's log names the mistake."

      - alert: MusterNotifyFileBroken
        expr: max(muster_notify_file_broken) == 1
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "The notify file or one of its secret files is not followed. request-service's log names the mistake."

      - alert: MusterNoticesFailing
        expr: sum(increase(muster_notice_deliveries_total{result="failed"}[15m])) > 0
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: "A webhook has been refusing notices for half an hour. request-service's log says which, and why."

      # A machine leaves its hold for a moment to probe it, hence the look back. A pause is somebody's choice.
      - alert: MusterLongHold
        expr: max by (account, kind) (max_over_time(muster_hold_age_seconds{kind!="paused"}[5m])) > 3600
        labels: {severity: ticket}
        annotations:
          summary: "Machines of {{ $labels.account }} have been held for over an hour ({{ $labels.kind }}). See `muster holds`."

      - alert: MusterMachinesFailed
        expr: max by (account) (muster_machines{phase="failed"}) > 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} machines of {{ $labels.account }} have failed, and wait for a person."

      - alert: MusterMachinesNotRunning
        expr: max by (account) (muster_warned_machines{kind="not-running"}) > 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} provisioned machines of {{ $labels.account }} are switched off or in error."

      - alert: MusterMachinesNotReady
        expr: max by (account) (muster_warned_machines{kind="not-ready"}) > 0
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} machines of {{ $labels.account }} run, and are not ready."

      - alert: MusterMachinesNotStopped
        expr: max by (account) (muster_warned_machines{kind="not-stopped"}) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} machines of {{ $labels.account }} run, though they were stopped."

      # A volume has no error for a moment at each try, hence the look back.
      - alert: MusterVolumesStuck
        expr: max by (account) (max_over_time(muster_stuck_volumes[5m])) > 0
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} kept volumes of {{ $labels.account }} cannot be deleted or looked for. See `muster volumes`."

      - alert: MusterChangesNotMade
        expr: max by (account) (muster_warned_machines{kind="not-updated"}) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} machines of {{ $labels.account }} could not be changed in place."

      - alert: MusterUnknownErrors
        expr: sum by (account) (increase(muster_errors_total{category="unknown"}[1h])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "Account {{ $labels.account }} gave an error that no rule knows."

      - alert: MusterCloudCallsFailing
        expr: |
          sum by (account) (rate(muster_cloud_calls_seconds_count{result=~"failed|no-answer"}[10m]))
            / sum by (account) (rate(muster_cloud_calls_seconds_count[10m])) > 0.25
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Over a quarter of the calls to {{ $labels.account }} fail."

      - alert: MusterStrayInstances
        expr: max by (account) (muster_account_strays) > 0
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: "Account {{ $labels.account }} has instances with Muster's mark that belong to no machine."

  - name: muster-pools
    rules:
      - alert: MusterPoolBraked
        expr: max by (fleet, pool) (muster_pool_state{state="braked"}) == 1
        for: 2m
        labels: {severity: ticket}
        annotations:
          summary: "Pool {{ $labels.pool }} has braked, since its new members fail. `muster pools {{ $labels.pool }}` says how."

      # A pool that is claimed from all the time is always a little short: give it a threshold of its own.
      - alert: MusterPoolBelowCount
        expr: |
          max by (fleet, pool) (muster_pool_wanted_members - muster_pool_available_members) > 0
            unless on (fleet, pool) muster_pool_state{state="destroying"}
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: "Pool {{ $labels.pool }} is {{ $value }} available members short. `muster pools {{ $labels.pool }}` says why."
