${session_settings}
SET TEXTSIZE 2147483647;
SELECT SCHEMA_NAME() AS name, snapshot_isolation_state AS snapshots, CAST(SERVERPROPERTY('Babelfish') AS INT) AS babelfish
FROM sys.databases WHERE name = DB_NAME();
