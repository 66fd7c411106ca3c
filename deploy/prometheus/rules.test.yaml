# For 'promtool test rules'. Each case has a series that must fire and, beside it, those that must not.
rule_files: [rules.yaml]
evaluation_interval: 1m
tests:
  - name: findings
    interval: 1m
    input_series:
      - series: weir_finding{fabric="a", simulated="false", severity="critical", kind="flapping", name="leaf1", port="7"}
        values: 1x20
      - series: weir_finding{fabric="a", simulated="false", severity="warning", kind="degraded", name="leaf2", port="1"}
        values: 1x20
      - series: weir_finding{fabric="demo", simulated="true", severity="critical", kind="flapping", name="leaf1", port="7"}
        values: 1x20
      - series: weir_finding{fabric="a", simulated="false", severity="critical", kind="noMaster", port="0"}
        values: 1x20
      - { series: 'weir_subnet_masters{fabric="a", simulated="false"}', values: 0x20 }
      - { series: 'weir_subnet_masters{fabric="failed-over", simulated="false"}', values: 1 1 0 1x17 }
      - { series: 'weir_subnet_masters{fabric="demo", simulated="true"}', values: 0x20 }
      - series: weir_findings{fabric="a", simulated="false", severity="warning", kind="degraded"}
        values: 2x20
      - series: weir_findings{fabric="a", simulated="false", severity="warning", kind="imbalance"}
        values: 1x8 stale _ 1x9
      - series: weir_findings{fabric="demo", simulated="true", severity="warning", kind="degraded"}
        values: 2x20
    alert_rule_test:
      - alertname: WeirCriticalFinding
        eval_time: 2m
        exp_alerts:
          - exp_labels: { fabric: a, simulated: "false", severity: critical, kind: flapping, name: leaf1, port: "7" }
            exp_annotations: { summary: "a: flapping at leaf1 port 7" }
      - alertname: WeirSubnetMasters
        eval_time: 2m
        exp_alerts:
          - exp_labels: { fabric: a, simulated: "false", severity: critical }
            exp_annotations: { summary: a has 0 master subnet managers }
      - alertname: WeirLastingWarnings
        eval_time: 18m
        exp_alerts:
          - exp_labels: { fabric: a, simulated: "false", severity: warning, kind: degraded }
            exp_annotations: { summary: "a: 2 of degraded" }

  - name: jobs
    interval: 1m
    input_series:
      - { series: 'weir_job_stretch_ratio{fabric="a", simulated="false", job_id="7"}', values: 2.44x20 }
      - { series: 'weir_job_stretch_ratio{fabric="a", simulated="false", job_id="8"}', values: 1.2x20 }
      - { series: 'weir_job_stretch_ratio{fabric="a", simulated="false", job_id="9"}', values: 3x8 1 3x10 }
      - { series: 'weir_job_stretch_ratio{fabric="demo", simulated="true", job_id="7"}', values: 3x20 }
    alert_rule_test:
      - alertname: WeirJobSlowed
        eval_time: 18m
        exp_alerts:
          - exp_labels: { fabric: a, simulated: "false", severity: warning, job_id: "7" }
            exp_annotations: { summary: "a: the communication of job 7 takes 2.4 times as long" }

  - name: lost bandwidth
    interval: 1m
    input_series:
      - { series: 'weir_lost_bytes_per_second{fabric="a", simulated="false"}', values: 4e11x20 }
      - { series: 'weir_sent_bytes_per_second{fabric="a", simulated="false"}', values: 6e11x20 }
      - { series: 'weir_lost_bytes_per_second{fabric="busy", simulated="false"}', values: 4e11x20 }
      - { series: 'weir_sent_bytes_per_second{fabric="busy", simulated="false"}', values: 6e12x20 }
      - { series: 'weir_lost_bytes_per_second{fabric="idle", simulated="false"}', values: 4e9x20 }
      - { series: 'weir_sent_bytes_per_second{fabric="idle", simulated="false"}', values: 1e9x20 }
      - { series: 'weir_lost_bytes_per_second{fabric="demo", simulated="true"}', values: 4e11x20 }
      - { series: 'weir_sent_bytes_per_second{fabric="demo", simulated="true"}', values: 6e11x20 }
    alert_rule_test:
      - alertname: WeirBandwidthLost
        eval_time: 18m
        exp_alerts:
          - exp_labels: { fabric: a, simulated: "false", severity: warning }
            exp_annotations: { summary: "a: congestion holds back 40% of what the hosts would send" }

  - name: cables
    interval: 1m
    input_series:
      - { series: 'weir_cable_bit_error_ratio{fabric="a", simulated="false", name="leaf1", port="7"}', values: 2e-14x89 5e-13x30 }
      - { series: 'weir_cable_bit_error_ratio{fabric="a", simulated="false", name="leaf1", port="8"}', values: 2e-14x89 9e-14x30 }
      - { series: 'weir_cable_bit_error_ratio{fabric="demo", simulated="true", name="leaf1", port="7"}', values: 2e-14x89 5e-13x30 }
    alert_rule_test:
      - alertname: WeirCableWorsening
        eval_time: 105m
        exp_alerts:
          - exp_labels: { fabric: a, simulated: "false", severity: warning, name: leaf1, port: "7" }
            exp_annotations: { summary: "a: the bit error rate at leaf1 port 7 has risen tenfold, to 5.0e-13" }

  - name: sweeps
    interval: 1m
    input_series:
      - { series: 'weir_sweep_age_seconds{fabric="silent", simulated="false"}', values: 0+60x12 }
      - { series: 'weir_sweep_interval_seconds{fabric="silent", simulated="false"}', values: 10x12 }
      - { series: 'weir_sweep_age_seconds{fabric="slow", simulated="false"}', values: 0+60x12 }
      - { series: 'weir_sweep_interval_seconds{fabric="slow", simulated="false"}', values: 600x12 }
      - { series: 'weir_sweep_age_seconds{fabric="demo", simulated="true"}', values: 0+60x12 }
      - { series: 'weir_sweep_interval_seconds{fabric="demo", simulated="true"}', values: 2x12 }
      - { series: 'weir_ports{fabric="silent", simulated="false"}', values: 100x12 }
      - { series: 'weir_ports_read{fabric="silent", simulated="false"}', values: 99x12 }
      - { series: 'weir_ports{fabric="slow", simulated="false"}', values: 100x12 }
      - { series: 'weir_ports_read{fabric="slow", simulated="false"}', values: 75x12 }
    alert_rule_test:
      - alertname: WeirSweepsStopped
        eval_time: 5m
        exp_alerts:
          - exp_labels: { fabric: silent, simulated: "false", severity: critical }
            exp_annotations: { summary: "silent: no sweep for 5m 0s" }
      - alertname: WeirPortsUnread
        eval_time: 11m
        exp_alerts:
          - exp_labels: { fabric: slow, simulated: "false", severity: warning }
            exp_annotations: { summary: "slow: sweeps read only 75% of the ports" }

  - name: stages
    interval: 1m
    input_series:
      - { series: 'weir_pipeline_state{stage="database", state="failing"}', values: 1x12 }
      - { series: 'weir_pipeline_state{stage="database", state="behind"}', values: 0x12 }
      - { series: 'weir_pipeline_state{stage="writers", state="failing"}', values: 0x12 }
      - { series: 'weir_pipeline_state{stage="writers", state="behind"}', values: 1x12 }
      - { series: 'weir_pipeline_state{stage="collectors", state="failing", fabric="demo"}', values: 1x12 }
      - { series: weir_pipeline_set_aside_messages_total, values: 4x5 5x5 }
    alert_rule_test:
      - alertname: WeirStageFailing
        eval_time: 3m
        exp_alerts:
          - exp_labels: { stage: database, state: failing, severity: critical }
            exp_annotations: { summary: "Failing in Weir: database" }
      - { alertname: WeirStageBehind, eval_time: 9m }
      - alertname: WeirStageBehind
        eval_time: 11m
        exp_alerts:
          - exp_labels: { stage: writers, state: behind, severity: warning }
            exp_annotations: { summary: "Late or short of room in Weir: writers" }
      - { alertname: WeirMessagesSetAside, eval_time: 5m }
      - alertname: WeirMessagesSetAside
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: Weir set aside messages that it could not store }

  - name: down, and then not scraped at all
    interval: 1m
    input_series:
      - { series: 'up{job="weir"}', values: 1x4 0x4 stale }
    alert_rule_test:
      - { alertname: WeirDown, eval_time: 6m }
      - &down
        alertname: WeirDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: { job: weir, severity: critical }
            exp_annotations: { summary: "Prometheus cannot read Weir's metrics, so no other alert of Weir's can fire" }
      - <<: *down
        eval_time: 20m
