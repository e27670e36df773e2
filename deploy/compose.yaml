name: parlour

x-parlour: &parlour
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 20s
  depends_on:
    redis:
      condition: service_healthy

services:
  api:
    <<: *parlour
    command: [api]
    environment:
      REDIS_URL: redis://redis:6379
      DATABASE_URL: postgresql://parlour@postgres:5432/parlour
    # Parlour speaks plain HTTP. Put a proxy with TLS in front, and set PARLOUR_TRUSTED_PROXIES.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *parlour
    command: [worker]
    environment:
      REDIS_URL: redis://redis:6379
      DATABASE_URL: postgresql://parlour@postgres:5432/parlour
      PARLOUR_METRICS_PORT: "9100"
    volumes: ["compiled:/cache"]
    depends_on:
      redis:
        condition: service_healthy
      migrate:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:9100/metrics')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  migrate:
    <<: *parlour
    command: [migrate]
    restart: on-failure
    environment:
      DATABASE_URL: postgresql://parlour@postgres:5432/parlour
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17-alpine
    # Like Redis, it has no password and no published port: only these services reach it.
    environment:
      POSTGRES_USER: parlour
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes: ["players:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, parlour]
      interval: 2s
      timeout: 2s
      start_period: 5m

  redis:
    image: redis:8-alpine
    user: redis
    working_dir: /data
    # The script takes a torn last write off the append-only file, at every start.
    configs: [{source: start-redis, target: /start/start_redis.sh}]
    command: [sh, /start/start_redis.sh, redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    volumes: ["matches:/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 2s
      timeout: 2s
      start_period: 5m

configs:
  start-redis:
    file: ../service/launcher/start_redis.sh

volumes:
  matches:
  players:
  compiled:
