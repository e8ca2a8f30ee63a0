SELECT DISTINCT kind, lower(name) AS name
FROM (
  SELECT 'TABLE' AS kind, database_name, schema_name, table_name AS name FROM duckdb_tables()
  UNION ALL SELECT 'VIEW', database_name, schema_name, view_name FROM duckdb_views()
  UNION ALL SELECT 'SEQUENCE', database_name, schema_name, sequence_name FROM duckdb_sequences()
  UNION ALL SELECT if(function_type = 'macro', 'MACRO', 'MACRO TABLE'), database_name, schema_name, function_name FROM duckdb_functions()
)
WHERE database_name = ${catalog} AND lower(schema_name) = lower(${name})
