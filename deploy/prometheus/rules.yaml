# Alerts on Weir's /metrics. Scrape it as the job "weir". Simulated fabrics raise none.
groups:
  - name: weir-fabric
    rules:
      - alert: WeirCriticalFinding
        expr: weir_finding{severity="critical", simulated="false", kind!~"noMaster|severalMasters"}
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.fabric }}: {{ $labels.kind }} at {{ $labels.name }} port {{ $labels.port }}"

      - alert: WeirSubnetMasters
        expr: weir_subnet_masters{simulated="false"} != 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.fabric }} has {{ $value }} master subnet managers"

      # Congestion moves from link to link, so these count by kind: an alert for each link would never last.
      - alert: WeirLastingWarnings
        expr: weir_findings{severity="warning", simulated="false"} > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.fabric }}: {{ $value }} of {{ $labels.kind }}"

      - alert: WeirJobSlowed
        expr: weir_job_stretch_ratio{simulated="false"} >= 1.5
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.fabric }}: the communication of job {{ $labels.job_id }} takes {{ printf "%.1f" $value }} times as long'

      # The floor of 100 Gb/s keeps a nearly idle fabric quiet.
      - alert: WeirBandwidthLost
        expr: >-
          weir_lost_bytes_per_second{simulated="false"} / (weir_lost_bytes_per_second + weir_sent_bytes_per_second) > 0.25
          and weir_lost_bytes_per_second > 100e9 / 8
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.fabric }}: congestion holds back {{ $value | humanizePercentage }} of what the hosts would send"

      - alert: WeirCableWorsening
        expr: weir_cable_bit_error_ratio{simulated="false"} > 10 * max_over_time(weir_cable_bit_error_ratio[1h] offset 1h)
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: >-
            {{ $labels.fabric }}: the bit error rate at {{ $labels.name }} port {{ $labels.port }} has risen tenfold,
            to {{ printf "%.1e" $value }}

      - alert: WeirSweepsStopped
        expr: weir_sweep_age_seconds{simulated="false"} > 3 * weir_sweep_interval_seconds + 60
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.fabric }}: no sweep for {{ $value | humanizeDuration }}"

      - alert: WeirPortsUnread
        expr: weir_ports_read{simulated="false"} / weir_ports < 0.9
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.fabric }}: sweeps read only {{ $value | humanizePercentage }} of the ports"

  - name: weir-itself
    rules:
      - alert: WeirDown
        expr: up{job="weir"} == 0 or absent(up{job="weir"})
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: Prometheus cannot read Weir's metrics, so no other alert of Weir's can fire

      # A fabric's collectors are left to WeirSweepsStopped, which knows whether the fabric is real.
      - alert: WeirStageFailing
        expr: weir_pipeline_state{state="failing", fabric=""} == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "Failing in Weir: {{ $labels.stage }}"

      - alert: WeirStageBehind
        expr: weir_pipeline_state{state="behind", fabric=""} == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Late or short of room in Weir: {{ $labels.stage }}"

      - alert: WeirMessagesSetAside
        expr: increase(weir_pipeline_set_aside_messages_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: Weir set aside messages that it could not store
