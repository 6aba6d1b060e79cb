# Set MODEL, its key and POSTGRES_PASSWORD (letters and digits) in .env. Then:
#   docker compose up --detach
#   docker compose exec helpdesk helpdesk sample
#   docker compose exec helpdesk helpdesk user add NAME
services:
  helpdesk:
    build: .
    env_file: .env
    environment:
      DATABASE: postgresql://helpdesk:${POSTGRES_PASSWORD:?Set it in .env}@postgres/helpdesk
    ports: ["127.0.0.1:8000:8000"]  # for other computers, put an HTTPS proxy in front
    # volumes: ["./data:/home/helpdesk/data:ro"]  # if your tools read documents or uploads
    depends_on:
      postgres: { condition: service_healthy }
    restart: unless-stopped
    stop_grace_period: 35s

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: helpdesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username helpdesk
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
