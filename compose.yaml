# Two replicas on one durable Redis, reachable from this machine only. See docs/operations.md.
name: rapsheet

x-replica: &replica
  build: .
  environment:
    RAPSHEET_REDIS: redis://redis:6379
    # Left empty, the keys are made once and shared through Redis.
    RAPSHEET_TOKEN_KEYS: ${RAPSHEET_TOKEN_KEYS:-}
    RAPSHEET_SEAL_KEY: ${RAPSHEET_SEAL_KEY:-}
  # What the replicas have acknowledged and signed, by which they notice a restored Redis.
  volumes: ["memory:/home/rapsheet/.rapsheet"]
  depends_on:
    redis:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 15s

services:
  replica-1:
    <<: *replica
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8080:8080"]

  replica-2:
    <<: *replica
    ports: ["127.0.0.1:50052:50051", "127.0.0.1:8081:8080"]

  redis:
    image: redis:8.8
    command: redis-server --appendonly yes --appendfsync always --aof-load-truncated no --maxmemory 1gb --maxmemory-policy noeviction
    healthcheck:
      test: redis-cli ping | grep PONG
      interval: 2s
      start_period: 60s
    restart: unless-stopped
    volumes: ["games:/data"]

volumes:
  games:
  memory:
