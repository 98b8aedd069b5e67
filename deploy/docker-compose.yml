# PostgreSQL, two replicas and a proxy. It needs POSTGRES_PASSWORD: see docs/deployment.md.
name: kermesse-postgres

x-password: &password ${POSTGRES_PASSWORD:?choose one and put it in deploy/.env}

x-replica: &replica
  build: ..
  environment:
    KERMESSE_DATABASE_URL: postgresql://kermesse@database/kermesse
    # Outside the URL, where @ / % and the like would have to be escaped.
    PGPASSWORD: *password
    KERMESSE_TRUSTED_PROXIES: 172.29.80.10
    # Each of these is taken from the shell or from deploy/.env, and otherwise keeps its default.
    KERMESSE_ACCESS_LOG:
    KERMESSE_CLAIM_IMPORTED:
    KERMESSE_CORS_ORIGINS:
    KERMESSE_HOST_KEY:
    KERMESSE_HOST_REQUESTS_PER_MINUTE:
    KERMESSE_MOVES_PER_MINUTE:
    KERMESSE_PASSWORD_ITERATIONS:
    KERMESSE_PUBLIC_URL:
    KERMESSE_RULES_FILE:
    KERMESSE_SIGN_INS_PER_MINUTE:
    KERMESSE_WORDS_FILE:
  volumes:
    # One score.txt for both: they write it under a lock.
    - data:/data
    - ../examples:/examples:ro
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped
  # Process 1 would ignore a SIGTERM that comes during start-up.
  init: true
  # Requests get 8 s to finish, and score.txt is saved after that.
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  proxy:
    image: nginx:stable-alpine
    ports:
      - ${PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    networks:
      default:
        ipv4_address: 172.29.80.10
    depends_on: [replica-1, replica-2]
    restart: unless-stopped

  replica-1:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.80.11
      storage:

  replica-2:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.29.80.12
      storage:

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: kermesse
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    networks: [storage]
    healthcheck:
      # Over TCP: the server that sets up a new volume answers on its socket, and then stops.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kermesse]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

networks:
  # Fixed addresses let the replicas trust the proxy alone, and the proxy find a replica that was
  # recreated. nginx.conf holds them too.
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24
  storage:
    internal: true

volumes:
  data:
  database:
