# Weir's roles on one host, with Kafka and TimescaleDB. docs/deploy.md has the steps.
name: weir

x-weir: &weir
  image: weir:0.1.0
  pull_policy: never
  restart: unless-stopped
  init: true
  read_only: true
  # Kafka's codecs and JNA unpack their native libraries there.
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 1m
  depends_on:
    kafka: { condition: service_healthy }
    database: { condition: service_healthy }

# In the environment, so that 'docker compose exec server weir token …' finds the database too.
x-backends: &backends
  WEIR_KAFKA: kafka:9092
  WEIR_DATABASE: jdbc:postgresql://database/weir
  WEIR_DATABASE_PASSWORD_FILE: /run/secrets/database-password

services:
  server:
    <<: *weir
    command:
      - serve
      - --no-writer
      - --listen=0.0.0.0
    environment: *backends
    secrets: [database-password]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["server:/var/lib/weir"]
    mem_limit: 3g
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/q/health/live"]
      start_period: 2m

  writer:
    <<: *weir
    command:
      - write
    environment: *backends
    secrets: [database-password]
    mem_limit: 1g

  demo:
    <<: *weir
    profiles: [demo]
    command:
      - collect
      - --source=demo
      - --kafka=kafka:9092
    mem_limit: 1g

  # It asks for no login, so it is not published: only this file's services reach it.
  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # Three days, and 256 MiB in each of the topic's 8 partitions. Kafka deletes only whole segments.
      KAFKA_LOG_RETENTION_HOURS: 72
      KAFKA_LOG_RETENTION_BYTES: 268435456
      KAFKA_LOG_SEGMENT_BYTES: 33554432
      KAFKA_LOG_ROLL_HOURS: 6
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:9092"]
      start_period: 1m

  database:
    image: timescale/timescaledb:2.19.3-pg17
    restart: unless-stopped
    shm_size: 1g
    environment:
      POSTGRES_USER: weir
      POSTGRES_DB: weir
      POSTGRES_PASSWORD_FILE: /run/secrets/database-password
      TIMESCALEDB_TELEMETRY: "off"
    secrets: [database-password]
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that only sets the database up listens on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=weir]
      start_period: 1m

secrets:
  database-password:
    file: secrets/database-password

volumes:
  server:
  kafka:
  database:
