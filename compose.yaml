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

  # Starting it accepts Microsoft's licence for the Developer edition.
  #
  #   docker compose --profile sqlserver up -d sqlserver
  #   export SQLGRAD_TEST_SQLSERVER='jdbc:sqlserver://localhost:1433;user=sa;password=Sqlgrad-test-1;trustServerCertificate=true'
  sqlserver:
    image: mcr.microsoft.com/mssql/server:2022-latest
    profiles: [sqlserver]
    environment:
      ACCEPT_EULA: "Y"
      MSSQL_SA_PASSWORD: Sqlgrad-test-1
    ports:
      - "127.0.0.1:1433:1433"

configs:
  extension:
    content: CREATE EXTENSION vector;
