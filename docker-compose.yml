# POSTGRES_PASSWORD=… docker compose up --build --scale worker=2
# Then make a key: POSTGRES_PASSWORD=… docker compose exec api senseline keys create NAME
name: senseline

x-senseline: &senseline
  image: senseline:local
  pull_policy: never
  init: true
  restart: unless-stopped
  environment:
    SENSELINE_DATABASE_URL: postgresql://senseline@postgres:5432/senseline
    SENSELINE_BROKER_URL: redis://redis:6379/0
    SENSELINE_REQUIRE_KEY: "1"
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
  # It keeps the downloaded models, their 8-bit graphs and the compiled kernels.
  volumes: [cache:/home/senseline/.cache]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  migrate:
    <<: *senseline
    build: .  # the others wait for this service, and use its image
    pull_policy: build
    command: [senseline, migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  api:
    <<: *senseline
    # With --preload, gunicorn's own messages are JSON too.
    command: [gunicorn, "--bind=0.0.0.0:8000", --preload, --workers=2, --threads=224, "senseline_service:create_app()"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8000/healthz').raise_for_status()"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *senseline
    command: [senseline, worker]

  postgres:
    image: postgres:17
    restart: unless-stopped
    # The API takes up to 60 connections and a worker up to 40, so this is enough for 48 workers.
    command: [postgres, -c, max_connections=2000]
    environment:
      POSTGRES_USER: senseline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=senseline]
      interval: 5s

  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: [redis:/data]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  cache:
  postgres:
  redis:
