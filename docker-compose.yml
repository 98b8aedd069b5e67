# One server on SQLite: `docker compose up`. See docs/deployment.md.
name: kermesse

services:
  kermesse:
    build: .
    ports:
      - ${PUBLISH:-127.0.0.1:8000}:8000
    # Each is taken from the shell or from .env, and otherwise keeps its default.
    environment:
      KERMESSE_ACCESS_LOG:
      KERMESSE_CLAIM_IMPORTED:
      KERMESSE_CORS_ORIGINS:
      KERMESSE_DATABASE_URL:
      KERMESSE_HOST_KEY:
      KERMESSE_HOST_REQUESTS_PER_MINUTE:
      KERMESSE_MOVES_PER_MINUTE:
      KERMESSE_PASSWORD_ITERATIONS:
      KERMESSE_PUBLIC_URL:
      KERMESSE_ROOT_PATH:
      KERMESSE_RULES_FILE:
      KERMESSE_SIGN_INS_PER_MINUTE:
      KERMESSE_TRUSTED_PROXIES:
      KERMESSE_WORDS_FILE:
    volumes:
      - data:/data
      - ./examples:/examples:ro
    restart: unless-stopped
    # Process 1 would ignore a SIGTERM that comes during start-up.
    init: true
    # Requests get 8 s to finish, and score.txt is saved after that.
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
