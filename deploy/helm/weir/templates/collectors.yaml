{{- range $name, $collector := .Values.collectors }}
{{- $role := dict "root" $ "role" (printf "collector-%s" $name) "envSecrets" $collector.envSecrets }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "weir.metadata" $role | nindent 2 }}
spec:
  # Two at once would sweep the fabric twice under one name.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels:
      {{- include "weir.selector" $role | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "weir.selector" $role | nindent 8 }}
    spec:
      {{- include "weir.pod" $role | nindent 6 }}
      containers:
        - name: collector
          args:
            - collect
            - "--source={{ required (printf "Set collectors.%s.source" $name) $collector.source }}"
            - "--fabric={{ required (printf "Set collectors.%s.fabric" $name) $collector.fabric }}"
            {{- range $collector.args }}
            - {{ . | quote }}
            {{- end }}
          {{- include "weir.container" $role | nindent 10 }}
          resources:
            {{- toYaml $.Values.collectorResources | nindent 12 }}
{{- end }}
