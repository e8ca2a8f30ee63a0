SELECT DISTINCT v.token
FROM information_schema.tables AS t
JOIN ${schema}.nn_vocab AS v ON v.model = ${model} AND v.token IN (lower(t.table_name), '"' || lower(t.table_name) || '"')
WHERE t.table_schema NOT IN ('pg_catalog', 'information_schema')
