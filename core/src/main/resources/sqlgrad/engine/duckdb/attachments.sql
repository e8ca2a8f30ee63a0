SELECT DISTINCT attachment
FROM (
  SELECT database_name, schema_name, table_name, 'index ' || index_name AS attachment FROM duckdb_indexes()
  UNION ALL
  SELECT database_name, schema_name, table_name,
         constraint_text || if(constraint_type = 'NOT NULL', ' on ' || constraint_column_names[1], '')
  FROM duckdb_constraints()
  WHERE constraint_type NOT IN ('PRIMARY KEY', 'NOT NULL') OR constraint_column_names IS DISTINCT FROM [${key}::VARCHAR]
  UNION ALL
  SELECT database_name, schema_name, table_name, if(comment IS NULL, 'the default of ', 'the comment on ') || column_name
  FROM duckdb_columns() WHERE column_default IS NOT NULL OR comment IS NOT NULL
  UNION ALL
  SELECT database_name, schema_name, table_name, 'its comment' FROM duckdb_tables() WHERE comment IS NOT NULL
)
WHERE (database_name, schema_name, table_name) = (${catalog}, ${home}, ${name})
ORDER BY attachment
