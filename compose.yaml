# Postgres, a web and two workers. Put POSTGRES_PASSWORD in .env, with any of Belfry's own variables; then:
#   docker compose up --build --detach
#   docker compose exec web belfry link
name: belfry

x-belfry: &belfry
  build: .
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    postgres:
      condition: service_healthy
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgresql://belfry:${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD of letters and digits in .env}@postgres/belfry
    # These describe the container, whatever .env says about the host.
    BELFRY_HOME: /data
    BELFRY_HOST: 0.0.0.0
    BELFRY_WORKSPACE: ""
    PORT: "3000"
  volumes:
    # Shared, so that all have the same generated token, secret and workspace.
    - data:/data

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: belfry
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=belfry]
      interval: 2s
      retries: 30

  web:
    <<: *belfry
    command: [web]
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:3000/api/health"]
      interval: 10s

  worker:
    <<: *belfry
    command: [worker]
    deploy:
      replicas: 2

volumes:
  data:
  postgres:
