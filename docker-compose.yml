# Postgres, Temporal with its Web UI, workers and the console. docs/operations.md says how to run it.
# Temporal has no authentication here, so every port is published on loopback alone.
name: sutradhar

x-password: &password ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env, in letters and digits}

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 30s

x-sutradhar: &sutradhar
  build: .
  restart: unless-stopped
  stop_grace_period: 40s # a worker drains for up to 25
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  env_file: [{path: .env, required: false}] # any other SUTRADHAR_ setting
  depends_on:
    postgres: {condition: service_healthy}
    temporal-namespace: {condition: service_completed_successfully}

x-settings: &settings
  PGPASSWORD: *password
  SUTRADHAR_DATABASE_URL: postgres://sutradhar@postgres:5432/sutradhar?sslmode=disable
  SUTRADHAR_TEMPORAL_ADDRESS: temporal:7233
  SUTRADHAR_TEMPORAL_UI_URL: http://localhost:8233
  SUTRADHAR_PUBLIC_URL: ${SUTRADHAR_PUBLIC_URL:-http://localhost:8484}
  SUTRADHAR_METRICS_LISTEN: 0.0.0.0:9464
  SUTRADHAR_LOG_FORMAT: json

services:
  postgres:
    image: pgvector/pgvector:0.8.4-pg18-trixie
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    shm_size: 1gb
    environment:
      POSTGRES_USER: sutradhar
      POSTGRES_PASSWORD: *password
    ports: ["127.0.0.1:5433:5432"]
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *health
      # Over TCP, because the server that initialises the data listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sutradhar]

  # Creates or upgrades Temporal's two databases, and exits.
  temporal-schema:
    image: &temporal-tools temporalio/admin-tools:1.31.0
    depends_on:
      postgres: {condition: service_healthy}
    environment:
      SQL_PLUGIN: postgres12
      SQL_HOST: postgres
      SQL_PORT: "5432"
      SQL_USER: sutradhar
      SQL_PASSWORD: *password
    entrypoint: [sh, -euc]
    command:
      - |
        prepare() {
          temporal-sql-tool --db "$$1" create
          temporal-sql-tool --db "$$1" setup-schema --version 0.0
          temporal-sql-tool --db "$$1" update-schema --schema-dir "/etc/temporal/schema/postgresql/v12/$$2/versioned"
        }
        prepare temporal temporal
        prepare temporal_visibility visibility

  temporal:
    image: temporalio/server:1.31.0
    restart: unless-stopped
    depends_on:
      temporal-schema: {condition: service_completed_successfully}
    environment:
      DB: postgres12
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: sutradhar
      POSTGRES_PWD: *password
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/tuning.yaml
    configs: [{source: temporal-tuning, target: /etc/temporal/tuning.yaml}]
    ports: ["127.0.0.1:7233:7233"]
    healthcheck:
      <<: *health
      test: [CMD, nc, -z, 127.0.0.1, "7233"]

  # Creates the namespace, waits until it can be used, and exits.
  temporal-namespace:
    image: *temporal-tools
    depends_on:
      temporal: {condition: service_healthy}
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    entrypoint: [sh, -uc]
    command:
      - |
        for attempt in $$(seq 60); do
          temporal schedule list >/dev/null && exit 0
          temporal operator namespace create --namespace default --retention 72h
          sleep 2
        done
        exit 1

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    depends_on:
      temporal: {condition: service_healthy}
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8080/"]

  # The Web UI answers to any Host, so any site could reach it by DNS rebinding. This answers to localhost alone.
  temporal-ui-proxy:
    image: caddy:2.11.2-alpine
    restart: unless-stopped
    depends_on:
      temporal-ui: {condition: service_healthy}
    command: [caddy, reverse-proxy, --from, "http://localhost:8233", --to, "temporal-ui:8080"]
    ports: ["127.0.0.1:8233:8233"]
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO, /dev/null, "http://localhost:8233/"]

  worker:
    <<: *sutradhar
    command: [worker]
    environment: *settings
    healthcheck:
      <<: *health
      interval: 30s
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:9464/metrics"]

  console:
    <<: *sutradhar
    command: [serve]
    environment:
      <<: *settings
      SUTRADHAR_LISTEN: 0.0.0.0:8484
    ports: ["127.0.0.1:8484:8484", "127.0.0.1:9464:9464"]
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8484/readyz"]

configs:
  temporal-tuning:
    # These only shorten each hop. Sutradhar needs none of them.
    content: |
      history.transferProcessorMaxPollRPS: [{value: 2000}]
      system.enableActivityEagerExecution: [{value: true}]
      system.enableEagerWorkflowStart: [{value: true}]

volumes:
  postgres:
