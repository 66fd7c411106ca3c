image:
  # Required: where you pushed the image that deploy/Dockerfile builds.
  repository: ""
  # The chart's appVersion, unless set.
  tag: ""
  pullSecrets: []

# Required: the address under which users reach Weir, such as https://weir.example.org.
publicUrl: ""

kafka:
  # Required: host:port, or several with commas between.
  brokers: ""
  # A Secret with the key client.properties, for TLS and SASL. Its keys are files in /run/secrets/kafka.
  secret: ""

database:
  # Required: jdbc:postgresql://host/name
  url: ""
  user: weir
  # Required: a Secret with the key password.
  secret: ""

server:
  # More options of 'weir serve', such as --disk-budget=500G.
  args: []
  # Secrets whose keys become environment variables.
  envSecrets: []
  # A Secret of type kubernetes.io/tls. Without it, let an ingress end TLS.
  tlsSecret: ""
  service:
    type: ClusterIP
    port: 8080
  resources:
    requests: { cpu: "2", memory: 3Gi }
    limits: { memory: 3Gi }

writer:
  # With 0 the server stores the sweeps itself.
  replicas: 2
  args: []
  resources:
    requests: { cpu: 500m, memory: 1Gi }
    limits: { memory: 1Gi }

# Collectors that need no InfiniBand device, by name. Each has a source and a fabric, and may have args and envSecrets.
collectors: {}

collectorResources:
  requests: { cpu: 250m, memory: 1Gi }
  limits: { memory: 1Gi }
