# A PostgreSQL with pgvector to try sqlgrad on, or to run its tests against:
#   docker compose up -d
#   export SQLGRAD_DB=postgres://postgres:sqlgrad@localhost:5432/postgres
#   SQLGRAD_TEST_POSTGRES=$SQLGRAD_DB mvn verify
services:
  postgres:
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_PASSWORD: sqlgrad
    ports:
      - 127.0.0.1:5432:5432
    configs:
      - source: extension
        target: /docker-entrypoint-initdb.d/extension.sql

configs:
  extension:
    content: CREATE EXTENSION vector;
