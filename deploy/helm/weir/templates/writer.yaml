{{- if .Values.writer.replicas }}
{{- $role := dict "root" . "role" "writer" "database" true }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "weir.metadata" $role | nindent 2 }}
spec:
  replicas: {{ .Values.writer.replicas }}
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
        - name: writer
          args:
            - write
            {{- range .Values.writer.args }}
            - {{ . | quote }}
            {{- end }}
          {{- include "weir.container" $role | nindent 10 }}
          resources:
            {{- toYaml .Values.writer.resources | nindent 12 }}
{{- end }}
