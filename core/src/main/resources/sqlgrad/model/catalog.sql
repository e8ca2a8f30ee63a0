SELECT DISTINCT v.token
FROM INFORMATION_SCHEMA.TABLES AS t
JOIN ${schema}.nn_vocab AS v
  ON v.model = ${model} AND v.token COLLATE "C" IN (lower(t.TABLE_NAME) COLLATE "C", concat('"', lower(t.TABLE_NAME), '"') COLLATE "C")
WHERE t.TABLE_SCHEMA NOT IN ('pg_catalog', 'information_schema')
