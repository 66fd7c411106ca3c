{{- $server := .Values.server }}
{{- $role := dict "root" . "role" "server" "database" true "tlsSecret" $server.tlsSecret "envSecrets" $server.envSecrets }}
{{- $url := required "Set publicUrl to the address under which users reach Weir" .Values.publicUrl }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "weir.metadata" $role | nindent 2 }}
spec:
  # A second server would send every alert twice.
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
        - name: server
          args:
            - serve
            - --listen=0.0.0.0
            - "--public-url={{ $url }}"
            {{- if .Values.writer.replicas }}
            - --no-writer
            {{- end }}
            {{- if $server.tlsSecret }}
            - --tls-cert=/run/secrets/tls/tls.crt
            - --tls-key=/run/secrets/tls/tls.key
            {{- end }}
            {{- range $server.args }}
            - {{ . | quote }}
            {{- end }}
          {{- include "weir.container" $role | nindent 10 }}
          ports:
            - { name: http, containerPort: 8080 }
          # No probe asks /q/health/ready: while a stage is behind, the page that says which must stay in reach.
          startupProbe:
            httpGet: &live
              path: /q/health/live
              port: http
              scheme: {{ if $server.tlsSecret }}HTTPS{{ else }}HTTP{{ end }}
            periodSeconds: 5
            failureThreshold: 120
          livenessProbe:
            httpGet: *live
            timeoutSeconds: 10
            failureThreshold: 6
          resources:
            {{- toYaml $server.resources | nindent 12 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "weir.metadata" $role | nindent 2 }}
spec:
  type: {{ $server.service.type }}
  selector:
    {{- include "weir.selector" $role | nindent 4 }}
  ports:
    - { name: http, port: {{ $server.service.port }}, targetPort: http }
