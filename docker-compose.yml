# All of spotbatch on one machine. It takes its four secrets from .env: see docs/production.md#docker-compose.
name: spotbatch

x-settings:
  redis: &redis
    SPOTBATCH_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env, see docs/production.md}@redis:6379
  keys: &keys
    AWS_ACCESS_KEY_ID: spotbatch
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set it in .env, see docs/production.md}
  store: &store
    <<: *keys
    SPOTBATCH_CHECKPOINTS: s3://checkpoints
    AWS_ENDPOINT_URL_S3: http://s3:8333
    AWS_REGION: us-east-1
    AWS_EC2_METADATA_DISABLED: "true"
  metrics: &metrics
    SPOTBATCH_METRICS_TOKEN: ${SPOTBATCH_METRICS_TOKEN:?set it in .env, see docs/production.md}
  admin: &admin
    SPOTBATCH_ADMIN_TOKEN: ${SPOTBATCH_ADMIN_TOKEN:?set it in .env, see docs/production.md}

x-tasks: &tasks
  - ${TASKS_DIR:-./examples/train}:/app/tasks:ro

x-health: &health
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

x-spotbatch: &spotbatch
  build: .
  # Reaps what a task's programs leave behind.
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 10s
  healthcheck:
    <<: *health
    test: [CMD, node, -e, "fetch('http://127.0.0.1:7420/readyz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
  # Compose stops in the opposite order, so both are still there while a worker drains.
  depends_on:
    redis: { condition: service_healthy }
    s3: { condition: service_healthy }

services:
  redis:
    image: redis:8-alpine
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD}
      - --appendonly
      - "yes"
      - --maxmemory
      - ${REDIS_MAXMEMORY:-1gb}
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ["redis:/data"]
    restart: unless-stopped
    stop_grace_period: 30s
    healthcheck:
      <<: *health
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]

  s3:
    image: chrislusf/seaweedfs:4.18
    # Its master, volume server and filer ask for no credentials, so they listen inside the container alone.
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumePreallocate=false
      - -master.volumeSizeLimitMB=1024
      - -volume.max=100
      - -volume.minFreeSpace=1GiB
      - -volume.preStopSeconds=0
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment: *keys
    volumes: ["s3:/data"]
    restart: unless-stopped
    stop_grace_period: 60s
    healthcheck:
      <<: *health
      # The first check that finds the server up also makes the bucket.
      test:
        - CMD-SHELL
        - >-
          wget -q -O /dev/null http://127.0.0.1:8333/healthz &&
          { wget -q -O /dev/null http://127.0.0.1:8888/buckets/checkpoints/ ||
          { echo 's3.bucket.create -name checkpoints' | weed shell -master=127.0.0.1:9333; exit 1; }; }

  coordinator:
    <<: *spotbatch
    command: [coordinator, --port, "7420"]
    environment:
      <<: [*redis, *store, *metrics, *admin]
    ports: ["127.0.0.1:${COORDINATOR_PORT:-7420}:7420"]

  scheduler:
    <<: *spotbatch
    command: [scheduler, --port, "7420"]
    environment:
      <<: [*redis, *metrics]

  worker:
    <<: *spotbatch
    command: [worker, tasks/tasks.ts, --port, "7420", --drain-timeout, 25s]
    environment:
      <<: [*redis, *store, *metrics]
      SPOTBATCH_CONCURRENCY: ${WORKER_CONCURRENCY:-4}
    volumes: *tasks
    scale: 2
    stop_grace_period: 30s

  prometheus:
    image: prom/prometheus:v3.5.0
    command: [--config.file=/etc/prometheus/prometheus.yml, --storage.tsdb.path=/prometheus]
    volumes:
      - ./deploy/compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    secrets: [metrics-token]
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    restart: unless-stopped
    stop_grace_period: 30s
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  # docker compose run --rm cli doctor
  cli:
    build: .
    profiles: [cli]
    init: true
    environment:
      <<: [*redis, *store, *admin]
      SPOTBATCH_URL: http://coordinator:7420
    volumes: *tasks

secrets:
  metrics-token:
    environment: SPOTBATCH_METRICS_TOKEN

volumes:
  redis:
  s3:
  prometheus:
