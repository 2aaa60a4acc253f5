# skak on a Redis that loses nothing it has acknowledged. See docs/deploying.md.
services:
  skak:
    build: .
    image: skak
    ports:
      # Loopback only, since anyone may create games until SKAK_API_KEYS is set.
      - 127.0.0.1:8080:8080
    environment:
      SKAK_STORE: redis://redis:6379
      # Every other setting but SKAK_LISTEN comes from the shell or from .env, where it is set.
      SKAK_ABORT_IDLE:
      SKAK_ALLOW_DATA_LOSS:
      SKAK_API_KEYS:
      SKAK_CORS_ORIGINS:
      SKAK_DRAIN:
      SKAK_FORGIVE_OUTAGES:
      SKAK_KEEP_ALIVE:
      SKAK_KEEP_FINISHED:
      SKAK_LOG:
      SKAK_LOG_FORMAT:
      SKAK_MAX_REQUESTS:
      SKAK_MAX_STREAMS:
      SKAK_PAGE:
      SKAK_PUBLIC_URL:
      SKAK_SECRET:
      SKAK_TRUSTED_PROXIES:
      SKAK_WAIT_FOR_REPLICAS:
      SKAK_WEBHOOKS:
    depends_on:
      redis:
        condition: service_healthy
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # The drain, and 20 seconds for requests under way.
    stop_grace_period: 30s
    restart: unless-stopped

  redis:
    image: redis:8
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - games:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      # Loading a large file takes a while.
      start_period: 5m
    restart: unless-stopped

volumes:
  games:
