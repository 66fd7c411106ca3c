{{/* Each takes a dict of root (the chart's context) and role. */}}

{{- define "weir.name" -}}
{{ printf "%s-%s" .root.Release.Name .role | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "weir.selector" -}}
app.kubernetes.io/name: weir
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .role | quote }}
{{- end }}

{{- define "weir.metadata" -}}
name: {{ include "weir.name" . }}
labels:
  {{- include "weir.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* What all pods share. With database, the role gets its password; with tlsSecret, a certificate. */}}
{{- define "weir.pod" -}}
{{- $values := .root.Values -}}
# A Service named weir would set WEIR_PORT, which Weir reads as --port.
enableServiceLinks: false
automountServiceAccountToken: false
terminationGracePeriodSeconds: 60
{{- with $values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: { type: RuntimeDefault }
volumes:
  - { name: data, emptyDir: {} }
  - { name: tmp, emptyDir: {} }
  {{- with $values.kafka.secret }}
  - { name: kafka, secret: { secretName: {{ . | quote }}, defaultMode: 288 } }
  {{- end }}
  {{- with .tlsSecret }}
  - { name: tls, secret: { secretName: {{ . | quote }}, defaultMode: 288 } }
  {{- end }}
{{- end }}

{{/* What all containers share. Kafka and the database are in the environment, for 'kubectl exec … weir token' too. */}}
{{- define "weir.container" -}}
{{- $values := .root.Values -}}
{{- $repository := required "Set image.repository to where you pushed Weir's image" $values.image.repository -}}
image: {{ printf "%s:%v" $repository (default .root.Chart.AppVersion $values.image.tag) | quote }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
env:
  # A folder below the volume, since Weir cannot make the volume itself private.
  - { name: WEIR_DATA, value: /var/lib/weir/data }
  - { name: WEIR_KAFKA, value: {{ required "Set kafka.brokers to host:port" $values.kafka.brokers | quote }} }
  {{- if $values.kafka.secret }}
  - { name: WEIR_KAFKA_CONFIG, value: /run/secrets/kafka/client.properties }
  {{- end }}
  {{- if .database }}
  - { name: WEIR_DATABASE, value: {{ required "Set database.url to jdbc:postgresql://host/name" $values.database.url | quote }} }
  - { name: WEIR_DATABASE_USER, value: {{ $values.database.user | quote }} }
  - name: WEIR_DATABASE_PASSWORD
    valueFrom:
      secretKeyRef:
        name: {{ required "Set database.secret to a Secret with the key password" $values.database.secret | quote }}
        key: password
  {{- end }}
{{- with .envSecrets }}
envFrom:
  {{- range . }}
  - secretRef: { name: {{ . | quote }} }
  {{- end }}
{{- end }}
volumeMounts:
  - { name: data, mountPath: /var/lib/weir }
  - { name: tmp, mountPath: /tmp }
  {{- if $values.kafka.secret }}
  - { name: kafka, mountPath: /run/secrets/kafka, readOnly: true }
  {{- end }}
  {{- if .tlsSecret }}
  - { name: tls, mountPath: /run/secrets/tls, readOnly: true }
  {{- end }}
{{- end }}
